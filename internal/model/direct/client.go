// Package direct owns the requests to model providers that Spotter makes
// itself, on hosts that lend it no models. It reaches only the providers that
// the user chose in their own settings, by HTTP or through package login.
package direct

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"spotter/internal/model"
	"spotter/internal/model/login"
	"spotter/internal/settings"
)

// protocol is one API's form of requests and replies.
type protocol interface {
	path() string
	headers(credential) http.Header
	encode(model.Request) object
	collector() collector
	// decode leaves in Message.Native what encode wants to find there again.
	decode(body []byte) (model.Reply, error)
	// efforts lists the levels that a model takes.
	efforts(model string) []string
}

type client struct {
	endpoints []endpoint
	unusable  error // the settings could not be read, so nothing may be sent
}

// New returns a client for the providers that the settings choose. A key in the
// environment chooses nothing.
func New(v settings.Values) model.Client {
	if v.Direct.Err != nil {
		return client{unusable: &model.Error{Code: model.InvalidRequest, Message: v.Direct.Err.Error()}}
	}
	return client{endpoints: endpointsOf(v)}
}

// MissingKeys returns an error for each chosen provider that needs a key and
// has none. It sends nothing.
func MissingKeys(v settings.Values) (missing []error) {
	for _, e := range endpointsOf(v) {
		if _, err := e.key(); err != nil {
			missing = append(missing, err)
		}
	}
	return missing
}

// MissingKey is MissingKeys for one provider.
func MissingKey(v settings.Values, provider string) (err error) {
	endpoints := endpointsOf(v)
	if i := find(endpoints, provider); i >= 0 {
		_, err = endpoints[i].key()
	}
	return err
}

// KeyVariables names the variables from which the chosen providers take their keys now.
func KeyVariables(v settings.Values) (names []string) {
	for _, e := range endpointsOf(v) {
		if key, _ := e.key(); key.variable != "" { // MissingKeys tells of the others.
			names = append(names, key.variable)
		}
	}
	return names
}

// Program returns the program through which a chosen provider is reached, or
// nil if it is reached by HTTP.
func Program(v settings.Values, provider string) *login.Program {
	endpoints := endpointsOf(v)
	if i := find(endpoints, provider); i >= 0 {
		return endpoints[i].program
	}
	return nil
}

// Chosen returns the name of the entry for the provider that the settings choose
// first, or "" if they choose none. The entry need not exist.
func Chosen(v settings.Values) string {
	if routes := choices(v.Advisors); len(routes) > 0 {
		return entryName(routes[0].Provider, v.Direct.Providers)
	}
	return ""
}

// StrandsModel reports whether the model setting was meant for a provider that
// would no longer be chosen, were the provider setting changed to this one.
func StrandsModel(a settings.Advisors, provider string) bool {
	before := choices(a)
	prefix, _, prefixed := strings.Cut(a.Model, "/")
	if a.Model == "" || len(before) == 0 || prefixed && model.SameProvider(prefix, provider) {
		return false
	}
	a.Provider = provider
	after := choices(a)
	return len(after) == 0 || !model.SameProvider(before[0].Provider, after[0].Provider)
}

// Address is where a provider is reached.
type Address struct{ Provider, URL string }

// OwnAddresses returns the addresses that the settings or the environment give
// in place of a vendor's, without any password or query.
func OwnAddresses(v settings.Values) (own []Address) {
	for _, e := range endpointsOf(v) {
		if u, err := url.Parse(e.baseURL); err == nil && e.baseURL != "" && e.baseURL != vendorOf(e.id).baseURL {
			u.User, u.RawQuery = nil, ""
			own = append(own, Address{e.id, u.String()})
		}
	}
	return own
}

func (c client) Catalog(context.Context) ([]model.Provider, error) {
	var catalog []model.Provider
	for _, e := range c.endpoints {
		catalog = append(catalog, e.provider(e.models...))
	}
	return catalog, c.unusable
}

func (c client) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	i := find(c.endpoints, request.Provider)
	if i < 0 {
		return model.Reply{}, cmp.Or[error](c.unusable, &model.Error{Code: model.InvalidRequest,
			Message: fmt.Sprintf("your settings give no address for the provider %q", request.Provider)})
	}
	e := c.endpoints[i]
	key, err := e.key()
	if err != nil {
		return model.Reply{}, err
	}
	reply, failure := e.complete(ctx, key, request)
	switch {
	case failure == nil:
		return reply, nil
	case ctx.Err() == context.Canceled:
		return reply, ctx.Err()
	case ctx.Err() != nil:
		failure.Code = model.Timeout
	}
	return reply, e.explain(failure, key)
}

func (e endpoint) complete(ctx context.Context, key credential, request model.Request) (model.Reply, *model.Error) {
	if request.Model == "" && len(e.models) == 0 {
		return model.Reply{}, &model.Error{Code: model.InvalidRequest, Message: "no model is chosen; set model in your settings"}
	} else if request.Model == "" {
		request.Model = e.models[0]
	}
	request.Provider = e.id
	request.Effort = model.NearestEffort([]model.Provider{e.provider(request.Model)}, request.Route, request.Effort)
	author := e.id + "/" + request.Model
	send := func() (model.Reply, *model.Error) { return e.program.Complete(ctx, request) }
	if e.program == nil {
		author += " " + e.protocol.path()
		send = func() (model.Reply, *model.Error) { return e.overHTTP(ctx, key, request) }
	}
	request.Messages = unwrapNative(request.Messages, author)

	reply, failure := send()
	switch message := reply.Message; {
	case failure != nil:
		return model.Reply{Usage: reply.Usage}, failure
	case message.Text != "" || len(message.Calls) > 0:
		reply.Message.Native = wrapNative(message.Native, author)
	case reply.CutOff:
		reply.Message.Native = nil // Providers refuse reasoning that led to nothing.
	default:
		return model.Reply{Usage: reply.Usage}, &model.Error{Code: model.EmptyResponse, Message: "the model returned no text and no tool call"}
	}
	reply.Message.Role = model.Assistant
	return reply, nil
}

func (e endpoint) overHTTP(ctx context.Context, key credential, request model.Request) (model.Reply, *model.Error) {
	payload := e.protocol.encode(request)
	payload["stream"] = true
	body, failure := e.post(ctx, key, payload, request.Silence)
	for failure != nil && cureFields(payload, failure) {
		body, failure = e.post(ctx, key, payload, request.Silence)
	}
	if failure != nil {
		return model.Reply{}, failure
	}
	reply, err := e.protocol.decode(body)
	if err != nil {
		return reply, undecodable(err)
	}
	return reply, truncation(request, reply.Usage)
}

// native is a reply's reasoning, which only the model that wrote it can read.
type native struct {
	Author string          `json:"author"`
	Data   json.RawMessage `json:"data"`
}

func wrapNative(data json.RawMessage, author string) json.RawMessage {
	if data == nil {
		return nil
	}
	return marshal(native{author, data})
}

func unwrapNative(messages []model.Message, author string) []model.Message {
	messages = slices.Clone(messages)
	for i, m := range messages {
		var n native
		if json.Unmarshal(m.Native, &n) != nil || n.Author != author {
			n.Data = nil
		}
		messages[i].Native = n.Data
	}
	return messages
}

// object is a JSON object. Its keys are written in order, so that equal
// histories give equal bytes, as a provider's cache needs.
type object = map[string]any

// marshal is for values that were just decoded, which always encode.
func marshal(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}

package direct

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"spotter/internal/model"
	"spotter/internal/model/login"
	"spotter/internal/settings"
)

const (
	openAIURL = "https://api.openai.com/v1"
	// anthropicToken holds a bearer token, as gateways in front of that API take.
	anthropicToken = "ANTHROPIC_AUTH_TOKEN"
)

// vendor holds the defaults of a well-known provider.
type vendor struct {
	api, name, baseURL string
	models             []string // the first is the default
}

// vendorOf returns the zero value for any other name.
func vendorOf(id string) vendor {
	switch strings.ToLower(id) {
	case model.DeepSeek, model.DeepSeekInDsh:
		return vendor{model.DeepSeek, "DeepSeek", "https://api.deepseek.com", []string{"deepseek-flash", "deepseek-v4-pro"}}
	case "openai":
		return vendor{"openai", "OpenAI", openAIURL, []string{"gpt-6.1-sol", "gpt-6-luna", "gpt-5.6"}}
	case "anthropic":
		return vendor{"anthropic", "Anthropic", "https://api.anthropic.com", []string{"claude-sonnet-5-6", "claude-opus-5-5", "claude-haiku-5-5"}}
	}
	return vendor{}
}

// endpoint is a provider that may be used.
type endpoint struct {
	id, name     string
	baseURL      string
	keyVariables []string // the first that is set counts
	needsKey     bool
	protocol     protocol
	models       []string
	program      *login.Program // in place of an address, a key and a protocol
}

// endpointsOf lists the chosen providers first, then the named ones.
func endpointsOf(v settings.Values) []endpoint {
	routes := choices(v.Advisors)
	for _, id := range slices.Sorted(maps.Keys(v.Direct.Providers)) {
		routes = append(routes, model.Route{Provider: id})
	}
	var endpoints []endpoint
	for _, r := range routes {
		entry := v.Direct.Providers[entryName(r.Provider, v.Direct.Providers)]
		e := resolve(r.Provider, entry, r.Effort)
		// An address under such a name makes it a provider like any other.
		if program := login.Named(r.Provider, entry.Program, v.Direct.Workspace); program != nil && e.baseURL == "" {
			e = endpoint{id: r.Provider, name: program.Title, models: program.Models, program: program}
		}
		if r.Model != "" {
			e.models = append([]string{r.Model}, slices.DeleteFunc(e.models, func(m string) bool { return m == r.Model })...)
		}
		if reachable := e.baseURL != "" || e.program != nil; reachable && find(endpoints, e.id) < 0 {
			endpoints = append(endpoints, e)
		}
	}
	return endpoints
}

// choices returns the settings' routes that name a provider.
func choices(a settings.Advisors) []model.Route {
	return slices.DeleteFunc(model.ParseRoutes(a.Provider, a.Model, a.ReasoningEffort), func(r model.Route) bool { return r.Provider == "" })
}

func find(endpoints []endpoint, id string) int {
	return slices.IndexFunc(endpoints, func(e endpoint) bool { return model.SameProvider(e.id, id) })
}

// entryName returns the name under which a provider's entry is, or would be.
func entryName(id string, entries map[string]settings.Endpoint) string {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if model.SameProvider(id, name) {
			return name
		}
	}
	return id
}

// resolve fills in what an entry leaves open. The address stays empty if
// nothing gives one. A vendor's key goes to another address only under the
// vendor's own name.
func resolve(id string, entry settings.Endpoint, ownEffort string) endpoint {
	v := vendorOf(id)
	variable := variablePrefix(cmp.Or(v.api, id))
	baseURL := strings.TrimRight(cmp.Or(entry.BaseURL, env(variable+"_BASE_URL"), v.baseURL), "/")
	// Many servers speak OpenAI's API, so naming that API does not choose OpenAI.
	maker := vendorOf(entry.API)
	if v.api == "" && maker.api != "" && (baseURL == maker.baseURL || baseURL == "" && maker.api != "openai") {
		v, baseURL, variable = maker, maker.baseURL, variablePrefix(maker.api)
		v.name = id
	}
	e := endpoint{
		id: id, name: cmp.Or(v.name, id), baseURL: baseURL, models: v.models,
		keyVariables: keyVariables(entry, variable),
		// Under OpenAI's name people also run local servers, which take no key.
		needsKey: entry.APIKeyEnv != "" || v.api != "" && (v.api != "openai" || baseURL == openAIURL),
	}
	switch api := cmp.Or(entry.API, v.api); {
	case api == "anthropic":
		e.protocol, e.baseURL = messages{}, strings.TrimSuffix(baseURL, "/v1")
	case api == "responses" || baseURL == openAIURL:
		e.protocol = responses{}
	default:
		e.protocol = chat{deepSeek: api == model.DeepSeek, ownEffort: strings.ToLower(ownEffort)}
	}
	return e
}

// keyVariables puts Spotter's own first, since an agent that finds its vendor's
// variable set bills that key in place of the user's plan.
func keyVariables(entry settings.Endpoint, prefix string) []string {
	if entry.APIKeyEnv != "" {
		return []string{entry.APIKeyEnv}
	}
	names := []string{"SPOTTER_" + prefix + "_API_KEY", prefix + "_API_KEY"}
	if prefix == "ANTHROPIC" && entry.BaseURL == "" { // The token belongs to the environment's address.
		names = append(names, anthropicToken)
	}
	return names
}

func variablePrefix(id string) string {
	return strings.NewReplacer("-", "_", ".", "_", " ", "_").Replace(strings.ToUpper(id))
}

func env(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func (e endpoint) provider(models ...string) model.Provider {
	p := model.Provider{ID: e.id, Name: e.name}
	for _, id := range models {
		p.Models = append(p.Models, model.Info{ID: id, Name: id, Efforts: e.efforts(id)})
	}
	return p
}

func (e endpoint) efforts(name string) []string {
	if e.program != nil {
		return e.program.Efforts
	}
	return e.protocol.efforts(name)
}

// credential is a key, and where it was found. The zero value is none.
type credential struct{ variable, value string }

func (e endpoint) key() (credential, error) {
	for _, variable := range e.keyVariables {
		if value := env(variable); value != "" {
			return credential{variable, value}, nil
		}
	}
	if e.needsKey {
		return credential{}, e.explain(&model.Error{Code: model.Auth, Message: fmt.Sprintf("%s needs a key", e.name)}, credential{})
	}
	return credential{}, nil
}

package direct

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"spotter/internal/model"
)

const (
	maxReplyBytes  = 16 << 20
	maxStreamBytes = 64 << 20 // Each token comes in an event of some hundred bytes.
)

// post sends one request and returns the body of a successful reply. A stream
// is put together into the body that would have come without streaming.
func (e endpoint) post(ctx context.Context, key credential, payload any, silence time.Duration) ([]byte, *model.Error) {
	watch := model.WatchSilence(ctx, silence)
	defer watch.Stop()
	body, failure := e.exchange(watch, key, payload)
	if failure != nil {
		failure = cmp.Or(watch.Failure(), failure)
	}
	return body, failure
}

func (e endpoint) exchange(watch *model.SilenceWatch, key credential, payload any) ([]byte, *model.Error) {
	request, err := e.newRequest(watch, payload)
	if err != nil {
		return nil, &model.Error{Code: model.InvalidRequest, Message: err.Error()}
	}
	request.Header = e.protocol.headers(key)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "spotter")

	// A redirect would take the key and the code to a place that the user did not choose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, broken(model.Transport, err)
	}
	defer response.Body.Close()
	content := bufio.NewReader(response.Body)
	if response.StatusCode == http.StatusOK && isStream(response.Header, content) {
		return readStream(response, content, e.protocol.collector(), watch)
	}
	body, err := io.ReadAll(io.LimitReader(content, maxReplyBytes+1))
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, refusal(response, body)
	case err != nil:
		return nil, broken(model.StreamClosed, err)
	case len(body) > maxReplyBytes:
		return nil, tooLarge(maxReplyBytes)
	case len(bytes.TrimSpace(body)) == 0:
		return nil, &model.Error{Code: model.EmptyResponse, Message: "the reply has no body"}
	case complaintIn(body).found:
		return nil, refusal(response, body) // Gateways report a late failure with status 200.
	}
	return body, nil
}

func tooLarge(limit int) *model.Error {
	return &model.Error{Code: model.Server, Message: fmt.Sprintf("the reply is larger than %d bytes", limit)}
}

func (e endpoint) newRequest(ctx context.Context, payload any) (*http.Request, error) {
	address, err := url.Parse(e.baseURL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("the address of %s must start with http:// or https://", e.name)
	}
	// People often paste the whole address of the call.
	address.Path = strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), e.protocol.path()) + e.protocol.path()
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	return http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
}

func bearer(key credential) http.Header {
	if key.value == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + key.value}}
}

// broken describes a connection's failure without its URL, which may hold a secret.
func broken(code model.Code, err error) *model.Error {
	if errors.Is(err, context.DeadlineExceeded) {
		code = model.Timeout
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	return &model.Error{Code: code, Message: err.Error()}
}

package direct_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"spotter/internal/model"
)

func answering(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		io.WriteString(w, body)
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		api     string
		handler http.HandlerFunc
		code    model.Code
		says    string
	}{
		{"deepseek", answering(401, `{"error": {"message": "Your api key: `+key+` is invalid"}}`), model.Auth, "check TEST_KEY"},
		{"deepseek", answering(402, `{"error": {"message": "Insufficient Balance"}}`), model.Quota, "HTTP 402"},
		{"deepseek", answering(400, `{"error": {"message": "This model's maximum context length is 1048576 tokens"}}`), model.ContextFull, "1048576"},
		{"deepseek", answering(422, `{"error": {"message": "bad \u001b[2Jfield"}}`), model.InvalidRequest, "bad field"},
		{"deepseek", answering(200, `{"choices": [{"finish_reason": "insufficient_system_resource", "message": {"content": "{"}}]}`), model.Server, "broke"},
		{"deepseek", answering(200, "\n\n"), model.EmptyResponse, ""},
		{"openai", answering(200, `{"choices": [{"finish_reason": "stop", "message": {"content": ""}}]}`), model.EmptyResponse, ""},
		{"openai", answering(200, `{"choices": [{"finish_reason": "content_filter"}]}`), model.InvalidRequest, "declined"},
		{"openai", answering(200, `{"error": {"code": 429, "message": "upstream is busy"}}`), model.RateLimit, "upstream"},
		{"openai", answering(200, `<html>`), model.Server, "form"},
		{"openai", answering(200, strings.Repeat(" ", 17<<20)), model.Server, "larger"},
		{"openai", answering(404, `{"error": "model not found"}`), model.InvalidRequest, "/v1/chat/completions"},
		{"openai", answering(502, strings.Repeat("<p>Bad gateway", 9000)), model.Server, "…"},
		{"openai", answering(200, `{"choices"`, "Content-Length", "99"), model.StreamClosed, ""},
		{"openai", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, model.Transport, ""},
		{"responses", answering(429, `{"error": {"message": "Check your plan", "code": "insufficient_quota"}}`), model.Quota, "plan"},
		{"responses", answering(200, `{"status": "failed", "error": {"code": "server_error", "message": "oops"}}`), model.Server, "oops"},
		{"responses", answering(429, `{"error": {"message": "Raise it", "code": "project_spend_limit_exceeded"}}`), model.Quota, "Raise"},
		{"responses", answering(429, `{"error": {"message": "Add some", "code": "credit_balance_exhausted"}}`), model.Quota, "Add"},
		{"anthropic", answering(429, `{"error": {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}}`), model.Quota, ""},
		{"anthropic", answering(400, `{"error": {"message": "You have reached your specified API usage limits."}}`), model.Quota, "reached"},
		{"openai", answering(400, `{"error": {"code": 400, "message": "Provider returned error",
			"metadata": {"provider_name": "Acme", "raw": "{\"error\":{\"message\":\"prompt is too long\"}}"}}}`), model.ContextFull, "Acme: prompt is"},
		{"openai", answering(200, "data: {\"choices\":[{\"delta\":{\"content\":\"{}\"}}]}\n\n"), model.StreamClosed, "ended"},
		{"openai", answering(200, ": wait\n\ndata: {\"error\":{\"code\":429,\"message\":\"busy\"}}\n\n"), model.RateLimit, "busy"},
		{"anthropic", answering(200, "event: error\ndata: {\"type\":\"error\",\"error\":{\"message\":\"Overloaded\"}}\n\n"), model.Server, "Overloaded"},
		{"responses", answering(200, `data: {"type":"response.failed","response":{"error":{"code":"insufficient_quota"}}}`), model.Quota, ""},
		{"anthropic", answering(529, `{"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}`), model.Server, "Overloaded"},
		{"anthropic", answering(400, `{"error": {"message": "prompt is too long: 210000 tokens > 200000 maximum"}}`), model.ContextFull, ""},
		{"anthropic", answering(200, `{"stop_reason": "refusal", "content": []}`), model.InvalidRequest, "declined"},
	} {
		t.Run(c.api+" "+string(c.code), func(t *testing.T) {
			_, err := serveRaw(t, c.api, c.handler).Complete(t.Context(), question("any", ""))
			wantFailure(t, err, c.code, c.says)
		})
	}
}

func TestRetryAfter(t *testing.T) {
	for _, c := range []struct {
		header, value string
		want          time.Duration
	}{
		{"Retry-After", "7", 7 * time.Second},
		{"Retry-After-Ms", "1500", 1500 * time.Millisecond},
		{"Retry-After", time.Now().AddDate(1, 0, 0).UTC().Format(http.TimeFormat), 24 * time.Hour},
		{"Retry-After", "NaN", 0},
	} {
		_, err := serveRaw(t, "openai", answering(429, "", c.header, c.value)).Complete(t.Context(), question("any", ""))
		if got := wantFailure(t, err, model.RateLimit, "").RetryAfter; got != c.want {
			t.Errorf("%s: got %s, want %s", c.value, got, c.want)
		}
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	other := serveRaw(t, "anthropic", func(http.ResponseWriter, *http.Request) { t.Error("the request went elsewhere") })
	_, err := serveRaw(t, "anthropic", answering(307, "", "Location", other.url)).Complete(t.Context(), question("any", ""))
	wantFailure(t, err, model.InvalidRequest, "redirect")
}

func TestHangingProvider(t *testing.T) {
	p := serveRaw(t, "openai", func(w http.ResponseWriter, r *http.Request) {
		io.Copy(io.Discard, r.Body)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := p.Complete(ctx, question("any", ""))
	wantFailure(t, err, model.Timeout, "")

	ctx, cancel = context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err = p.Complete(ctx, question("any", "")); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancel is no failure of the provider: %v", err)
	}
}

package direct

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxMessageChars = 500
	maxRetryAfter   = 24 * time.Hour
)

// complaint is what a provider says in the body of a failure.
type complaint struct {
	found   bool
	message string
	kind    string // its type and code, such as insufficient_quota
	status  int    // the code, where that is an HTTP status
}

func complaintIn(body []byte) complaint {
	var reply struct{ Error any }
	_ = json.Unmarshal(body, &reply) // A body of another shape holds no complaint.
	switch e := reply.Error.(type) {
	case string:
		return complaint{found: e != "", message: e}
	case object:
		message, _ := e["message"].(string)
		status, _ := e["code"].(float64)
		return complaint{true, message, fmt.Sprint(e["type"], " ", e["code"]), int(status)}
	}
	return complaint{}
}

func refusal(response *http.Response, body []byte) *model.Error {
	c, status := complaintIn(body), response.StatusCode
	if status == http.StatusOK && c.status >= http.StatusBadRequest {
		status = c.status
	}
	message := cmp.Or(c.message, strings.TrimSpace(string(body)), http.StatusText(status))
	switch {
	case status/100 == 3:
		message = "the provider redirects, and redirects are not followed; set baseURL to its final address"
	case status == http.StatusNotFound:
		message = fmt.Sprintf("check the model and baseURL (asked %s): %s", response.Request.URL.Path, message)
	}
	words := strings.ToLower(c.kind + " " + text.Head(message, 2000))
	return &model.Error{Code: codeOf(status, words), Message: message, Status: status, RetryAfter: retryAfter(response.Header)}
}

// codeOf reads the words too, since providers share one status among causes
// that need different cures.
func codeOf(status int, words string) model.Code {
	switch {
	case status == http.StatusPaymentRequired, text.HasAny(words, "insufficient_quota", "insufficient balance", "credit balance", "billing_error"):
		return model.Quota
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return model.Auth
	case status == http.StatusTooManyRequests:
		return model.RateLimit
	case status == http.StatusRequestEntityTooLarge,
		text.HasAny(words, "context_length", "context length", "context window", "context size", "context limit", "prompt is too long"):
		return model.ContextFull
	case status == http.StatusRequestTimeout, status == http.StatusGatewayTimeout:
		return model.Timeout
	case status/100 == 3, status/100 == 4:
		return model.InvalidRequest
	}
	return model.Server
}

func retryAfter(header http.Header) time.Duration {
	var seconds float64
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = time.Until(date).Seconds()
	} else {
		seconds, _ = strconv.ParseFloat(header.Get("Retry-After"), 64) // Zero without the header.
	}
	if seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}

// declined is a model's refusal to answer. Asking again would not help.
func declined(why string) error {
	return &model.Error{Code: model.InvalidRequest, Message: "the model declined to answer: " + why}
}

func undecodable(err error) *model.Error {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return failure
	}
	return &model.Error{Code: model.Server, Message: "the reply is not in the API's form: " + err.Error()}
}

// explain makes a failure fit to show: short, plain, free of the key, and with
// the variable to look at if the key is at fault.
func (e endpoint) explain(failure *model.Error, key string) error {
	if key != "" {
		failure.Message = strings.ReplaceAll(failure.Message, key, "[key]")
	}
	failure.Message = text.Line(secret.Head(failure.Message, maxMessageChars+1), maxMessageChars)
	if failure.Code == model.Auth && key == "" {
		failure.Message += "; set " + secret.Mask(e.keyVariable)
	} else if failure.Code == model.Auth {
		failure.Message += "; check " + e.keyVariable
	}
	return failure
}

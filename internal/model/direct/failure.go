package direct

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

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
	reply := gjson.ParseBytes(body)
	e := reply.Get("error")
	switch {
	case e.Type == gjson.String:
		return complaint{found: e.Str != "", message: e.Str}
	case e.IsObject():
	case reply.Get("type").Str == "error" || reply.Get("object").Str == "error": // An event of the Responses API; vLLM.
		e = reply
	default:
		return complaint{}
	}
	c := complaint{found: true, message: e.Get("message").Str, status: int(e.Get("code").Num)}
	c.kind = e.Get("[type,code,param,details.error_code]").Raw
	// OpenRouter says only "Provider returned error", and adds what that was.
	if raw := e.Get("metadata.raw").String(); raw != "" {
		inner := cmp.Or(gjson.Get(raw, "error.message").Str, raw)
		c.message += fmt.Sprintf(" (%s: %s)", cmp.Or(e.Get("metadata.provider_name").Str, "upstream"), inner)
	}
	return c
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
	return &model.Error{Code: model.CodeOf(status, words), Message: message, Status: status, RetryAfter: retryAfter(response.Header)}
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
func (e endpoint) explain(failure *model.Error, key credential) error {
	if key.value != "" {
		failure.Message = strings.ReplaceAll(failure.Message, key.value, "[key]")
	}
	failure.Message = text.Line(secret.Head(failure.Message, maxMessageChars+1), maxMessageChars)
	switch {
	case failure.Code != model.Auth:
	case e.program != nil:
		failure.Message += "; run `" + e.program.LoginCommand + "`"
	case key.value == "":
		failure.Message += "; set " + secret.Mask(e.keyVariables[0])
	default:
		failure.Message += "; check " + key.variable
	}
	return failure
}

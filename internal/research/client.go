package research

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/go-github/v93/github"
)

const (
	publicAPI        = "https://api.github.com"
	maxResponseBytes = 4 << 20
	maxRedirects     = 3
	defaultPause     = time.Minute // GitHub asks for this when it names no time
)

// account says where to ask, and as whom.
type account struct{ baseURL, token string }

func accountFromEnv() account {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	return account{
		baseURL: strings.TrimRight(cmp.Or(env("GITHUB_API_URL"), publicAPI), "/"),
		token:   cmp.Or(env("GITHUB_TOKEN"), env("GH_TOKEN")),
	}
}

// client is GitHub's REST API.
type client struct {
	api  *github.Client
	site string // where repositories have their pages

	searches, others quota // GitHub counts the two apart
}

// quota holds requests back while a rate limit lasts. The library's own check
// misses a plain 429, and mixes the two quotas up on an Enterprise server.
type quota struct{ pausedUntil atomic.Int64 }

func (q *quota) pause(d time.Duration) { q.pausedUntil.Store(time.Now().Add(d).UnixMilli()) }
func (q *quota) wait() time.Duration   { return time.Until(time.UnixMilli(q.pausedUntil.Load())) }

// clients has one client for each account, so that a rate limit is still
// known at the next look-up.
var clients sync.Map

func (a account) client() (*client, error) {
	base, err := url.Parse(a.baseURL)
	if err != nil || base.Host == "" || base.User != nil {
		return nil, errors.New("GITHUB_API_URL must be an address such as " + publicAPI)
	}
	options := []github.ClientOptionsFunc{
		github.WithHTTPClient(&http.Client{CheckRedirect: stayOnHost}),
		github.WithURLs(new(a.baseURL+"/"), nil),
		github.WithUserAgent("spotter"),
		github.WithDisableRateLimitCheck(),
	}
	if a.token != "" {
		options = append(options, github.WithAuthToken(a.token))
	}
	api, err := github.NewClient(options...)
	if err != nil {
		return nil, err
	}
	c, _ := clients.LoadOrStore(a, &client{api: api, site: base.Scheme + "://" + strings.TrimPrefix(base.Host, "api.")})
	return c.(*client), nil
}

// stayOnHost follows a renamed repository, and nothing that leads elsewhere.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	if first := earlier[0].URL; len(earlier) > maxRedirects || next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		return http.ErrUseLastResponse
	}
	return nil
}

// outcome is how one request went.
type outcome struct {
	url   string
	issue *Issue
}

// get passes a successful response's body to read.
func (c *client) get(ctx context.Context, path, mediaType string, read func(io.Reader) error) outcome {
	o := outcome{url: c.api.BaseURL() + path}
	q := &c.others
	if strings.HasPrefix(path, "search/") {
		q = &c.searches
	}
	if wait := q.wait(); wait > 0 {
		o.issue = rateLimited(0, wait)
		return o
	}
	request, err := c.api.NewRequest(ctx, http.MethodGet, path, nil)
	if err != nil {
		o.issue = &Issue{Code: "invalid-input", Message: err.Error()}
		return o
	}
	request.Header.Set("Accept", mediaType)
	response, err := c.api.BareDo(request)
	if err != nil {
		o.issue = c.refusal(ctx, q, response, err)
		return o
	}
	defer response.Body.Close()
	if err := read(http.MaxBytesReader(nil, response.Body, maxResponseBytes)); err != nil {
		o.issue = unreadable(ctx, err)
	}
	return o
}

func (c *client) refusal(ctx context.Context, q *quota, response *github.Response, err error) *Issue {
	if response == nil || response.Response == nil {
		return interrupted(ctx, "network")
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // Zero without the header.
	asked := time.Duration(max(seconds, 0)) * time.Second
	_, primary := errors.AsType[*github.RateLimitError](err)
	_, secondary := errors.AsType[*github.AbuseRateLimitError](err)
	switch status := response.StatusCode; {
	case primary:
		q.pause(cmp.Or(asked, max(time.Until(response.Rate.Reset.Time), 0), defaultPause))
		return rateLimited(status, q.wait())
	case secondary, status == http.StatusTooManyRequests, status == http.StatusForbidden && asked > 0:
		c.searches.pause(cmp.Or(asked, defaultPause))
		c.others.pause(cmp.Or(asked, defaultPause))
		return rateLimited(status, q.wait())
	case status == http.StatusUnauthorized:
		return &Issue{Code: "http", Status: status, Message: "GitHub wants a valid token in GITHUB_TOKEN or GH_TOKEN"}
	}
	return &Issue{Code: "http", Status: response.StatusCode}
}

func rateLimited(status int, wait time.Duration) *Issue {
	return &Issue{Code: "rate-limit", Status: status, RetryAfter: int(math.Ceil(wait.Seconds()))}
}

func unreadable(ctx context.Context, err error) *Issue {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Issue{Code: "too-large", Message: fmt.Sprintf("only the first %d bytes were read", maxResponseBytes)}
	}
	return interrupted(ctx, "invalid-response")
}

// interrupted blames the deadline or the caller if the context has ended.
func interrupted(ctx context.Context, otherwise string) *Issue {
	if err := ctx.Err(); err != nil {
		return &Issue{Code: "timeout", Message: err.Error()}
	}
	return &Issue{Code: otherwise}
}

package research

import (
	_ "embed"
	"strings"
	"time"
)

//go:embed notice.md
var notice string

// Result is what grill_research returns.
type Result struct {
	Status       string       `json:"status"`           // ok, partial, unavailable, skipped or disabled
	Reason       string       `json:"reason,omitempty"` // why nothing was looked up
	Query        string       `json:"query,omitempty"`  // what GitHub was asked
	CheckedAt    time.Time    `json:"checkedAt"`
	Repositories []Repository `json:"repositories"`
	Evidence     []Evidence   `json:"evidence"` // for the search; each repository has its own
	Issues       []Issue      `json:"issues"`
	Notice       string       `json:"notice"`
}

// Repository is one candidate.
type Repository struct {
	FullName    string     `json:"fullName"`
	URL         string     `json:"url"`
	CheckedAt   time.Time  `json:"checkedAt"`
	Description string     `json:"description"`
	Stars       int        `json:"stars"`
	Archived    bool       `json:"archived"`
	PushedAt    *time.Time `json:"pushedAt"`
	License     License    `json:"license"`
	Readme      *Readme    `json:"readme"`
	Releases    []Release  `json:"releases"`
	Evidence    []Evidence `json:"evidence"`
}

// License is what GitHub detected, or "unknown".
type License struct {
	SPDXID        string `json:"spdxId"`
	Compatibility string `json:"compatibility"`
}

// Readme is the start of a repository's README.
type Readme struct {
	Text      string `json:"text"`
	Trust     string `json:"trust"`
	Truncated bool   `json:"truncated"`
}

// Release is one published release.
type Release struct {
	Tag         string     `json:"tag"`
	PublishedAt *time.Time `json:"publishedAt"`
}

// Evidence names the request that a fact rests on.
type Evidence struct {
	Kind      string    `json:"kind"` // search, metadata, license, readme or releases
	URL       string    `json:"url"`
	CheckedAt time.Time `json:"checkedAt"`
	Status    string    `json:"status"` // verified or unavailable
}

// Issue is something that went wrong.
type Issue struct {
	Code       string `json:"code"` // invalid-input, timeout, rate-limit, http, network, too-large or invalid-response
	Message    string `json:"message,omitempty"`
	URL        string `json:"url,omitempty"`
	Status     int    `json:"status,omitempty"`
	RetryAfter int    `json:"retryAfter,omitempty"` // seconds
}

// Skipped is the result of a look-up that was not made. The status is
// "disabled" or "skipped".
func Skipped(status, why string) Result {
	r := newResult()
	r.Status, r.Reason = status, why
	return r
}

func newResult() Result {
	return Result{
		CheckedAt:    time.Now().UTC().Truncate(time.Second),
		Repositories: []Repository{}, Evidence: []Evidence{}, Issues: []Issue{},
		Notice: strings.TrimSpace(notice),
	}
}

// record notes a request's issue, if it had one, and returns its evidence.
func (r *Result) record(kind string, o outcome) Evidence {
	if o.issue == nil {
		return Evidence{kind, o.url, r.CheckedAt, "verified"}
	}
	o.issue.URL = o.url
	r.Issues = append(r.Issues, *o.issue)
	return Evidence{kind, o.url, r.CheckedAt, "unavailable"}
}

func (r Result) withStatus() Result {
	switch {
	case len(r.Issues) == 0:
		r.Status = "ok"
	case len(r.Repositories) > 0:
		r.Status = "partial"
	default:
		r.Status = "unavailable"
	}
	return r
}

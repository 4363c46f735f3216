package settings

import (
	"maps"
	"slices"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// NoReviewer is the entry of a host in which the user wants no model to review.
const NoReviewer = "none"

// In returns the settings for a session of a host. The host's own reviewer, if
// it has one, takes the place of the provider and model that all hosts share.
// The terminal borrows another host's, if it has neither.
func (r Resolved) In(host, workspace string) Resolved {
	r.Direct.Workspace = workspace
	reviewer := r.Direct.Reviewers[host]
	shared := r.Advisors.Provider != "" || strings.Contains(r.Advisors.Model, "/")
	if host == "cli" && reviewer == "" && !shared {
		reviewer = r.Direct.anyReviewer()
	}
	switch {
	case host == "dsh":
	case reviewer == "": // A login that was chosen for another host is not this one's to use.
		r.Direct.Providers = maps.Clone(r.Direct.Providers)
		maps.DeleteFunc(r.Direct.Providers, func(_ string, e Endpoint) bool { return e.Program != "" && !shared })
	case reviewer == NoReviewer:
		r.Advisors.Provider, r.Advisors.Model, r.Direct.Providers = "", "", nil
	default:
		r.Advisors.Provider, r.Advisors.Model, _ = strings.Cut(reviewer, "/")
	}
	return r
}

func (d Direct) anyReviewer() string {
	for _, host := range slices.Sorted(maps.Keys(d.Reviewers)) {
		if d.Reviewers[host] != NoReviewer {
			return d.Reviewers[host]
		}
	}
	return ""
}

// SaveReviewer sets one host's reviewer, and keeps those of the others.
func SaveReviewer(home store.Home, host, reviewer string) error {
	current := Load(home, Rows{})
	if current.Direct.Err != nil { // What could not be read would be lost.
		return current.Direct.Err
	}
	reviewers := map[string]any{}
	for name, other := range current.Direct.Reviewers {
		reviewers[name] = other
	}
	reviewers[host] = reviewer
	return Save(home, DirectSection, Edit{Set: map[string]any{"reviewers": reviewers}, Revision: current.revisions[DirectSection]})
}

func parseReviewers(raw any) (map[string]string, error) {
	byHost, ok := raw.(map[string]any)
	if !ok {
		return nil, text.WantObject
	}
	reviewers := map[string]string{}
	for _, host := range slices.Sorted(maps.Keys(byHost)) {
		reviewer, _ := byHost[host].(string)
		if reviewer = strings.TrimSpace(reviewer); reviewer == "" || reviewer[0] == '/' {
			return nil, text.InField.With(host, text.WantReviewer)
		}
		if strings.EqualFold(reviewer, NoReviewer) {
			reviewer = NoReviewer
		}
		reviewers[strings.ToLower(host)] = reviewer
	}
	return reviewers, nil
}

// SaveProgram records where the program of the provider claude or codex is.
func SaveProgram(home store.Home, provider, path string) error {
	field, _ := named(EndpointFields(), "program")
	return SaveEndpoint(home, provider, field, path)
}

package roster

import (
	"spotter/internal/model"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// Summary is a roster as `spotter roster --json` and the web page show it.
type Summary struct {
	Advisors []Member   `json:"advisors"`
	Guidance []Guidance `json:"guidance"`
	Warnings []string   `json:"warnings"`
}

// Member is an advisor with its declared route.
type Member struct {
	Name            string   `json:"name"`
	Enabled         bool     `json:"enabled"`
	Provider        string   `json:"provider"`
	Model           string   `json:"model"`
	ReasoningEffort string   `json:"reasoningEffort"`
	Tools           []string `json:"tools"`
	Instructions    string   `json:"instructions"`
	Source          string   `json:"source"`
}

// Summary describes the roster, with warnings in the given language.
func (r Roster) Summary(s settings.Advisors, lang text.Lang) Summary {
	summary := Summary{Advisors: []Member{}, Guidance: append([]Guidance{}, r.Guidance...), Warnings: []string{}}
	for _, a := range r.Advisors {
		summary.Advisors = append(summary.Advisors, a.member(a.Declared(s)))
	}
	for _, warning := range r.Warnings {
		summary.Warnings = append(summary.Warnings, warning.In(lang))
	}
	return summary
}

func (a Advisor) member(route model.Route) Member {
	return Member{a.Name, a.Enabled, route.Provider, route.Model, route.Effort, a.Tools, a.Instructions, a.Source}
}

package dsh

import (
	"spotter/internal/roster"
	"spotter/internal/text"
)

type rosterRequest struct {
	WorkspaceID string    `json:"workspaceId"` // "" gives what holds outside any project
	Lang        text.Lang `json:"lang"`
}

// rosterView is a workspace's advisors, by whether they would review as they are written.
type rosterView struct {
	InForce  []roster.Member   `json:"inForce"`
	Faulty   []faultyMember    `json:"faulty"`
	Off      []roster.Member   `json:"off"`
	Guidance []roster.Guidance `json:"guidance"`
	Warnings []string          `json:"warnings"`
}

type faultyMember struct {
	roster.Member
	Fault text.Phrase `json:"fault"`
}

func (p page) roster(r rosterRequest) (rosterView, error) {
	folder, err := p.folder(r.WorkspaceID)
	if err != nil {
		return rosterView{}, err
	}
	current := p.server.settings()
	found := roster.Load(p.server.home, folder, current.Advisors)
	summary := found.Summary(current.Advisors, r.Lang)
	view := rosterView{[]roster.Member{}, []faultyMember{}, []roster.Member{}, summary.Guidance, summary.Warnings}
	warn := func(p text.Phrase) { view.Warnings = append(view.Warnings, p.In(r.Lang)) }

	switch {
	case current.AdvisorsErr != nil:
		warn(text.ReviewsSuspended)
	case !current.Advisors.Enabled:
		warn(text.WebAdvisorsOff)
	}
	catalog, err := p.server.models.Catalog(p.ctx)
	if err != nil {
		warn(text.WebRoutesUnchecked)
	}
	allOff := current.AdvisorsErr != nil || !current.Advisors.Enabled
	for i, member := range summary.Advisors {
		fault := found.Advisors[i].RouteFault(current.Advisors, catalog)
		switch {
		case allOff || !member.Enabled:
			view.Off = append(view.Off, member)
		case fault != nil && err == nil:
			view.Faulty = append(view.Faulty, faultyMember{member, *fault})
		default:
			view.InForce = append(view.InForce, member)
		}
	}
	return view, nil
}

package dsh

import (
	"errors"
	"slices"

	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/text"
)

type sectionRequest struct {
	Section settings.Section `json:"section"`
}

// form is all that a settings page is drawn from.
type form struct {
	Groups []settings.Group `json:"groups"`
	View   settings.View    `json:"view"`
	Path   string           `json:"path"` // of the file that a save writes
}

func (p page) settings(r sectionRequest) (form, error) {
	if err := onPage(r.Section); err != nil {
		return form{}, err
	}
	groups := slices.DeleteFunc(settings.Declarations(), func(g settings.Group) bool { return g.Section != r.Section })
	return form{groups, p.server.settings().View(r.Section), settings.Path(p.server.home, r.Section)}, nil
}

// onPage refuses the section that holds endpoints and the names of keys.
func onPage(section settings.Section) error {
	if section != settings.AdvisorsSection && section != settings.ClarifySection {
		return text.InField.With(text.Line(string(section), 60), text.NotFromPage)
	}
	return nil
}

type saveRequest struct {
	Section settings.Section `json:"section"`
	Edit    settings.Edit    `json:"edit"`
}

// saveOutcome is the section as it now is. With errors or a conflict, nothing was saved.
type saveOutcome struct {
	View     settings.View        `json:"view"`
	Errors   settings.FieldErrors `json:"errors,omitempty"`
	Conflict bool                 `json:"conflict"`
}

func (p page) save(r saveRequest) (outcome saveOutcome, _ error) {
	if err := onPage(r.Section); err != nil {
		return outcome, err
	}
	r.Edit.FromPage = true
	err := settings.Save(p.server.home, r.Section, r.Edit)
	outcome.Conflict = errors.Is(err, settings.ErrConflict)
	if err != nil && !outcome.Conflict && !errors.As(err, &outcome.Errors) {
		return outcome, err
	}
	outcome.View = p.server.settings().View(r.Section)
	return outcome, nil
}

func (p page) catalog(none) ([]model.Provider, error) {
	providers, err := p.server.models.Catalog(p.ctx)
	return append([]model.Provider{}, providers...), err
}

type rosterRequest struct {
	WorkspaceID string    `json:"workspaceId"` // "" gives what holds outside any project
	Lang        text.Lang `json:"lang"`
}

func (p page) roster(r rosterRequest) (roster.Summary, error) {
	folder, err := p.folder(r.WorkspaceID)
	if err != nil {
		return roster.Summary{}, err
	}
	advisors := p.server.settings().Advisors
	return roster.Load(p.server.home, folder, advisors).Summary(advisors, r.Lang), nil
}

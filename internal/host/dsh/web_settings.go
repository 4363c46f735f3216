package dsh

import (
	"errors"
	"slices"
	"strings"

	"spotter/internal/model"
	"spotter/internal/settings"
	"spotter/internal/text"
)

type sectionRequest struct {
	Section settings.Section `json:"section"`
}

// form is all that a settings page is drawn from.
type form struct {
	Groups  []settings.Group `json:"groups"`
	View    settings.View    `json:"view"`
	Beneath settings.View    `json:"beneath"` // what a reset uncovers
	RowOff  bool             `json:"rowOff"`  // the profile has turned the section off, whatever is saved
	Path    string           `json:"path"`    // of the file that a save writes
}

func (p page) settings(r sectionRequest) (form, error) {
	if err := onPage(r.Section); err != nil {
		return form{}, err
	}
	current := p.server.settings()
	return form{
		Groups:  slices.DeleteFunc(settings.Declarations(), func(g settings.Group) bool { return g.Section != r.Section }),
		View:    pageView(current, r.Section),
		Beneath: pageView(current.WithoutFiles(), r.Section),
		RowOff:  current.RowOff(r.Section),
		Path:    settings.Path(p.server.home, r.Section),
	}, nil
}

// pageView gives each part of a model written as "provider/model:effort" to its own picker.
func pageView(r settings.Resolved, section settings.Section) settings.View {
	view := r.View(section)
	routes := model.ParseRoutes(r.Advisors.Provider, r.Advisors.Model, r.Advisors.ReasoningEffort)
	if section != settings.AdvisorsSection || len(routes) > 1 {
		return view
	}
	route := routes[0]
	for name, part := range map[string]string{"provider": route.Provider, "model": route.Model, "reasoningEffort": route.Effort} {
		if written, _ := view.Values[name].(string); !strings.EqualFold(written, part) {
			view.Origins[name] = view.Origins["model"]
		}
		view.Values[name] = part
	}
	view.Values["provider"] = model.NameInDsh(route.Provider)
	return view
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
	Seen    seen             `json:"seen"`
}

// saveOutcome says why nothing was saved, if that is so.
type saveOutcome struct {
	Errors   settings.FieldErrors `json:"errors,omitempty"`
	Conflict bool                 `json:"conflict"`
}

func (p page) save(r saveRequest) (outcome saveOutcome, err error) {
	if err := onPage(r.Section); err != nil {
		return outcome, err
	}
	for range saveAttempts {
		current := p.server.settings()
		if _, switched := r.Edit.Set["enabled"]; switched && current.RowOff(r.Section) {
			return saveOutcome{Errors: settings.FieldErrors{"enabled": text.WebSwitchLocked}}, nil
		}
		view := pageView(current, r.Section)
		if r.Seen.overtakenBy(view.Values) {
			break
		}
		r.Edit.FromPage, r.Edit.Revision = true, view.Revision
		err = settings.Save(p.server.home, r.Section, r.Edit)
		if errors.As(err, &outcome.Errors) {
			return outcome, nil
		} else if !errors.Is(err, settings.ErrConflict) {
			return outcome, err
		}
	}
	return saveOutcome{Conflict: true}, nil
}

func (p page) catalog(none) ([]model.Provider, error) {
	providers, err := p.server.models.Catalog(p.ctx)
	return append([]model.Provider{}, providers...), err
}

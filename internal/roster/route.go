package roster

import (
	"cmp"
	"slices"

	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// wish is a route as it was written, in an entry or the settings.
type wish struct{ provider, model, effort string }

func wishOf(s settings.Advisors) wish { return wish{s.Provider, s.Model, s.ReasoningEffort} }

func (w wish) choices() []model.Route { return model.ParseRoutes(w.provider, w.model, w.effort) }

// Declared returns the advisor's first choice of route as far as the files tell,
// with no host to ask. An empty part is the agent's own, or the model's default.
func (a Advisor) Declared(s settings.Advisors) model.Route {
	return a.Choices(s)[0]
}

// Choices returns the declared route, and then its fallbacks.
func (a Advisor) Choices(s settings.Advisors) (routes []model.Route) {
	own, shared := a.wish.choices(), wishOf(s).choices()
	if len(own) > 1 || own[0].Provider != "" || own[0].Model != "" {
		shared = shared[:1]
	}
	for _, o := range own {
		for _, sh := range shared {
			routes = append(routes, inherit(o, sh))
		}
	}
	return routes
}

func inherit(own, shared model.Route) model.Route {
	return model.Route{
		Provider: model.NameInDsh(cmp.Or(own.Provider, shared.Provider)),
		Model:    cmp.Or(own.Model, shared.Model),
		Effort:   cmp.Or(own.Effort, shared.Effort),
	}
}

// Route returns where the advisor's requests go: its first choice that the host
// has, else the settings' route, else the agent's. The zero Advisor gives the
// default reviewer route. The warning says what could not be had, and ok is
// false if there is nowhere to go. The effort is empty unless the user set one.
func (a Advisor) Route(s settings.Advisors, agent model.Route, catalog []model.Provider) (route model.Route, warning *text.Phrase, ok bool) {
	if _, listed := find(catalog, agent.Provider); !listed && agent.Provider != "" {
		catalog = append(slices.Clip(catalog), model.Provider{ID: agent.Provider})
	}
	shared, missing := wishOf(s).resolve(model.Route{Provider: agent.Provider, Model: agent.Model}, catalog)
	route, ownMissing := a.wish.resolve(shared, catalog)
	who := "advisors.provider"
	if ownMissing != "" {
		who, missing = a.Name, ownMissing
	} else if route.Provider != shared.Provider {
		missing = ""
	}
	want := route.Effort
	route.Effort = model.NearestEffort(catalog, route, want)
	ok = route.Provider != "" && route.Model != ""

	switch missing = secret.Head(missing, 200); {
	case missing != "" && ok:
		warning = new(text.ProviderReplaced.With(who, missing, route.Provider, route.Model))
	case missing != "" && ownMissing == "":
		warning = new(text.AddressMissing.With(missing))
	case missing != "":
		warning = new(text.ProviderUnknown.With(who, missing))
	case route.Provider != "" && !ok:
		warning = new(text.ModelMissing.With(route.Provider))
	case ok && want != "" && route.Effort == "" && !model.IsEffort(want):
		warning = new(text.EffortUnknown.With(secret.Head(want, 40), route.Model))
	}
	return route, warning, ok
}

// resolve returns the first choice that the catalogue has, completed from the
// inherited route. If there is none, it returns that route, and the provider
// that was wanted.
func (w wish) resolve(inherited model.Route, catalog []model.Provider) (route model.Route, missing string) {
	choices := w.choices()
	for _, r := range choices {
		r.Effort = cmp.Or(r.Effort, inherited.Effort)
		usual, _ := find(catalog, inherited.Provider)
		provider, known := find(catalog, r.Provider)
		whole := r.Provider + "/" + r.Model // A router's model ids have slashes of their own.
		switch {
		case r.Provider == "":
			r.Provider, r.Model = inherited.Provider, cmp.Or(r.Model, inherited.Model)
		case known && offers(provider, whole) && !offers(provider, r.Model):
			r.Provider, r.Model = provider.ID, whole
		case known:
			r.Provider, r.Model = provider.ID, cmp.Or(r.Model, inheritedModel(provider, usual, inherited.Model))
		case offers(usual, whole):
			r.Provider, r.Model = usual.ID, whole
		default:
			continue
		}
		return r, ""
	}
	inherited.Effort = cmp.Or(choices[0].Effort, inherited.Effort)
	return inherited, choices[0].Provider
}

// inheritedModel is the model for a provider that was named without one: the
// usual model, unless that is plainly the usual provider's alone.
func inheritedModel(named, usual model.Provider, id string) string {
	if len(named.Models) > 0 && (id == "" || offers(usual, id) && !offers(named, id)) {
		return named.Models[0].ID
	}
	return id
}

func find(catalog []model.Provider, id string) (model.Provider, bool) {
	i := slices.IndexFunc(catalog, func(p model.Provider) bool { return p.ID == id })
	if i < 0 {
		i = slices.IndexFunc(catalog, func(p model.Provider) bool { return model.SameProvider(p.ID, id) })
	}
	if i < 0 {
		return model.Provider{}, false
	}
	return catalog[i], true
}

func offers(p model.Provider, id string) bool {
	return slices.ContainsFunc(p.Models, func(m model.Info) bool { return m.ID == id })
}

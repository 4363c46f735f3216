package roster

import (
	"slices"
	"strings"

	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// RouteFault says which part of the advisor's route a host's catalogue lacks, if
// any. It needs no session: a part left to the agent may be any of the catalogue's.
func (a Advisor) RouteFault(s settings.Advisors, catalog []model.Provider) *text.Phrase {
	choices := a.Choices(s)
	for _, route := range choices {
		providers := serving(catalog, route)
		if len(providers) == 0 && route.Provider != "" {
			continue
		}
		inherited := a.wish.provider != "" && a.wish.model == "" // Then the provider's first stands in.
		if !inherited && !mayOffer(providers, route) {
			return new(text.RouteModelUnlisted.With(secret.Head(route.Model, 200)))
		}
		if route.Effort != "" && !model.IsEffort(route.Effort) && !takesEffort(providers, route.Effort) {
			return new(text.RouteEffortUnknown.With(secret.Head(route.Effort, 40)))
		}
		return nil
	}
	return new(text.RouteProviderUnknown.With(secret.Head(choices[0].Provider, 200)))
}

// serving returns the providers that a route can lead to.
func serving(catalog []model.Provider, r model.Route) []model.Provider {
	if r.Provider == "" {
		return catalog
	}
	if provider, known := find(catalog, r.Provider); known {
		return []model.Provider{provider}
	}
	return slices.DeleteFunc(slices.Clone(catalog), func(p model.Provider) bool { return !offers(p, r.Provider+"/"+r.Model) })
}

// mayOffer gives a provider that lists no models the benefit of the doubt.
func mayOffer(providers []model.Provider, r model.Route) bool {
	return r.Model == "" || slices.ContainsFunc(providers, func(p model.Provider) bool {
		return len(p.Models) == 0 || offers(p, r.Model) || offers(p, r.Provider+"/"+r.Model)
	})
}

func takesEffort(providers []model.Provider, effort string) bool {
	for _, provider := range providers {
		for _, m := range provider.Models {
			if slices.ContainsFunc(m.Efforts, func(level string) bool { return strings.EqualFold(level, effort) }) {
				return true
			}
		}
	}
	return false
}

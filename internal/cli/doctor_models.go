package cli

import (
	"context"
	"maps"
	"slices"

	"spotter/internal/host"
	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/roster"
	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// dshModel stands for a provider's models in dsh, which only dsh knows.
const dshModel = "…"

func (env environment) dshCatalog() (catalog []model.Provider) {
	for _, id := range settings.DshProviders(env.home) {
		catalog = append(catalog, model.Provider{ID: id, Models: []model.Info{{ID: dshModel}}})
	}
	return catalog
}

func (env environment) directCatalog(ctx context.Context) []model.Provider {
	env.Direct.Err = nil                              // It is a fault of its own, and hides no other.
	catalog, _ := direct.New(env.Values).Catalog(ctx) // It has no other error.
	return catalog
}

// routeFaults counts a provider as set up if any host has it.
func (env environment) routeFaults(ctx context.Context, advisors ...roster.Advisor) (faults []fault) {
	catalog := append(env.directCatalog(ctx), env.dshCatalog()...)
	for _, a := range advisors {
		for _, f := range routeFaultsOf(a, env.Advisors, catalog) {
			if f.cure == text.CureRoute && env.hasDsh() {
				f.cure = text.CureRouteInDsh
			}
			if !slices.Contains(faults, f) {
				faults = append(faults, f)
			}
		}
	}
	return faults
}

func routeFaultsOf(a roster.Advisor, s settings.Advisors, catalog []model.Provider) (faults []fault) {
	effort := secret.Head(a.Declared(s).Effort, 40)
	if effort != "" && !model.IsEffort(effort) {
		faults = append(faults, fault{text.EffortUnusual.With(effort), text.CureEffort})
	}
	switch route, warning, ok := a.Route(s, model.Route{}, catalog); {
	case warning == nil || *warning == text.EffortUnknown.With(effort, route.Model):
	case !ok && route.Provider != "":
		faults = append(faults, fault{detail: *warning}) // No model, and the warning has the cure.
	default:
		faults = append(faults, fault{*warning, text.CureRoute})
	}
	return faults
}

// diagnoseDirect says where reviews go outside dsh, where a host has no reviewer of its own.
func (env environment) diagnoseDirect(ctx context.Context, r roster.Roster, onlyDsh bool) []host.Diagnosis {
	faults := env.routeFaults(ctx, append(r.Active(), roster.Advisor{})...)
	if env.Direct.Err != nil {
		faults = append(faults, fault{text.NothingSentDirect.With(env.Direct.Err), text.CureSettings})
	}
	well := text.DoctorChecksOnly
	if len(env.Direct.Reviewers) > 0 {
		well = text.DoctorEachHost
	} else if env.hasDsh() {
		well = text.DoctorDshOnly
	}
	if route, warning, ok := (roster.Advisor{}).Route(env.Advisors, model.Route{}, env.directCatalog(ctx)); ok {
		well = text.DoctorRoute.With(route.Provider, route.Model)
	} else if warning != nil && len(faults) == 0 && !onlyDsh {
		faults = append(faults, fault{detail: *warning}) // Only dsh has the provider.
	}
	return report(env.outsideDsh(text.DoctorModels), well, faults)
}

func (env environment) routeInDsh() text.Phrase {
	switch route, warning, _ := (roster.Advisor{}).Route(env.Advisors, model.Route{}, env.dshCatalog()); {
	case route.Provider == "" && warning != nil:
		return text.DoctorDshLacks.With(roster.Advisor{}.Declared(env.Advisors).Provider)
	case route.Provider == "" && route.Model == "":
		return text.DoctorAgentsModel
	case route.Provider == "":
		return text.DoctorAgentsProvider.With(route.Model)
	case route.Model == dshModel:
		return text.DoctorProvider.With(route.Provider)
	default:
		return text.DoctorRoute.With(route.Provider, route.Model)
	}
}

func (env environment) diagnoseAddresses() (all []host.Diagnosis) {
	for _, a := range direct.OwnAddresses(env.Values) {
		all = append(all, report(env.outsideDsh(text.DoctorAddress), text.ReachedAt.With(a.Provider, secret.Mask(a.URL)), nil)...)
	}
	return all
}

// diagnoseKeys passes over providers that no advisor names. It finds no fault
// where only dsh is in use, since dsh keeps its own keys.
func (env environment) diagnoseKeys(r roster.Roster, onlyDsh bool) (all []host.Diagnosis) {
	var named []model.Route
	for _, a := range append(r.Active(), roster.Advisor{}) {
		named = append(named, a.Choices(env.Advisors)...)
	}
	env.Direct.Providers = maps.Clone(env.Direct.Providers)
	maps.DeleteFunc(env.Direct.Providers, func(id string, _ settings.Endpoint) bool {
		return !slices.ContainsFunc(named, func(r model.Route) bool { return model.SameProvider(r.Provider, id) })
	})
	for _, missing := range direct.MissingKeys(env.Values) {
		var faults []fault
		if !onlyDsh {
			faults = append(faults, fault{text.Of(missing), text.CureKey})
		}
		all = append(all, report(text.DoctorKeys, text.OnlyOutsideDsh.With(missing), faults)...)
	}
	return all
}

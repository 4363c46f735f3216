package cli

import (
	"context"

	"spotter/internal/host"
	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// diagnoseReviewer says who reviews in an agent that has Spotter, or what is off and how to turn it on.
func (env environment) diagnoseReviewer(ctx context.Context, name, title string) []host.Diagnosis {
	subject, own := text.DoctorReviewer.With(title), env.Direct.Reviewers[name]
	env.Resolved = env.In(name, env.workspace)
	route, ok := routeIn(ctx, env.Resolved)
	switch {
	case !env.Advisors.Enabled:
		return report(subject, text.DoctorAllOff, nil)
	case own == settings.NoReviewer:
		return report(subject, text.DoctorSaidNone, nil)
	case !ok && env.rosterHasRoute(ctx):
		return report(subject, text.DoctorByRoster, nil)
	case !ok:
		return report(subject, text.Phrase{}, []fault{{text.DoctorNoReviewer, text.CureNoReviewer.With(reviewerCommand(name))}})
	}
	well := text.DoctorRoute.With(route.Provider, route.Model)
	if program := direct.Program(env.Values, route.Provider); program != nil {
		well = text.DoctorThroughLogin.With(well, program.Title)
	}
	var faults []fault
	if err := reviewerFault(ctx, env.Values, route.Provider); err != nil {
		faults = append(faults, fault{detail: text.Of(err)}) // It names its cure.
	}
	return report(subject, well, faults)
}

// rosterHasRoute reports whether an advisor names a provider of its own that is set up.
func (env environment) rosterHasRoute(ctx context.Context) bool {
	for _, a := range roster.Load(env.home, env.workspace, env.Advisors).Active() {
		if _, _, ok := a.Route(env.Advisors, model.Route{}, env.directCatalog(ctx)); ok {
			return true
		}
	}
	return false
}

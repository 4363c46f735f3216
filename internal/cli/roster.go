package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/text"
)

func rosterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "roster",
		Short: "Show the advisors and guidance in force in this folder",
		Long: "Show the advisors and guidance in force in this folder, and where each comes from.\n" +
			"Models are shown as written; `spotter doctor` says whether their providers are set up.",
		Example: `  spotter roster
  spotter roster --profile web --json`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		env.noteUnreadProfiles()
		r := roster.Load(env.home, env.workspace, env.Advisors)
		r.Warnings = slices.Concat(env.Problems, r.Warnings)
		if !env.Advisors.Enabled {
			r.Warnings = append(r.Warnings, text.AdvisorsSwitchedOff)
		}
		for i := range r.Advisors {
			r.Advisors[i].Enabled = r.Advisors[i].Enabled && env.Advisors.Enabled && env.AdvisorsErr == nil
		}
		if *asJSON {
			return printJSON(cmd, r.Summary(env.Advisors, language()))
		}
		printRoster(stdout(cmd), r, env.Advisors)
		warnAll(cmd, r.Warnings)
		return nil
	}
	return cmd
}

func printRoster(out printer, r roster.Roster, s settings.Advisors) {
	for i, a := range r.Advisors {
		if i > 0 {
			out.line("")
		}
		if !a.Enabled {
			out.line("%s  %s  %s", paint(dim, a.Name), paint(yellow, text.RosterOff), paint(dim, sourceOf(a)))
			continue
		}
		out.line("%s  %s", paint(bold, a.Name), paint(dim, sourceOf(a)))
		out.line("  %s", text.RosterModel.With(routesOf(a.Choices(s))))
		out.line("  %s", text.RosterTools.With(cmp.Or(strings.Join(a.Tools, ", "), "-")))
		if a.Instructions != "" {
			out.line("  %s", text.RosterInstructions.With(text.Line(a.Instructions, 200)))
		}
	}
	if len(r.Guidance) > 0 {
		out.line("\n%s", paint(bold, text.RosterGuidance))
	}
	for _, g := range r.Guidance {
		out.line("  %s  %s", g.Path, paint(dim, text.Characters.With(text.Len(g.Text))))
	}
}

func sourceOf(a roster.Advisor) any {
	switch a.Source {
	case roster.BuiltIn:
		return text.SourceBuiltIn
	case roster.FromSettings:
		return text.SourceSettings
	}
	return a.Source
}

func routesOf(choices []model.Route) text.Phrase {
	all := routeOf(choices[0])
	for _, fallback := range choices[1:] {
		all = text.OrElse.With(all, routeOf(fallback))
	}
	return all
}

func routeOf(r model.Route) text.Phrase {
	route := text.AgentsModel
	if r.Model != "" {
		name := strings.TrimPrefix(r.Provider+"/"+r.Model, "/")
		route = text.Phrase{EN: name, ZH: name}
	} else if r.Provider != "" {
		route = text.ProvidersModel.With(r.Provider)
	}
	if r.Effort != "" {
		route = text.AtEffort.With(route, r.Effort)
	}
	return route
}

package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/roster"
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
		r := roster.Load(env.home, env.workspace, env.Advisors)
		r.Warnings = slices.Concat(env.Problems, r.Warnings)
		if !env.Advisors.Enabled {
			r.Warnings = append(r.Warnings, text.AdvisorsSwitchedOff)
		}
		for i := range r.Advisors {
			r.Advisors[i].Enabled = r.Advisors[i].Enabled && env.Advisors.Enabled && env.AdvisorsErr == nil
		}
		summary := r.Summary(env.Advisors, language())
		if *asJSON {
			return printJSON(cmd, summary)
		}
		printRoster(stdout(cmd), summary)
		warnAll(cmd, r.Warnings)
		return nil
	}
	return cmd
}

func printRoster(out printer, summary roster.Summary) {
	for i, a := range summary.Advisors {
		if i > 0 {
			out.line("")
		}
		if !a.Enabled {
			out.line("%s  %s  %s", paint(dim, a.Name), paint(yellow, text.RosterOff), paint(dim, a.Source))
			continue
		}
		out.line("%s  %s", paint(bold, a.Name), paint(dim, a.Source))
		out.line("  %s", text.RosterModel.With(routeOf(a)))
		out.line("  %s", text.RosterTools.With(cmp.Or(strings.Join(a.Tools, ", "), "-")))
		if a.Instructions != "" {
			out.line("  %s", text.RosterInstructions.With(text.Line(a.Instructions, 200)))
		}
	}
	if len(summary.Guidance) > 0 {
		out.line("\n%s", paint(bold, text.RosterGuidance))
	}
	for _, g := range summary.Guidance {
		out.line("  %s  %s", g.Path, paint(dim, text.Characters.With(text.Len(g.Text))))
	}
}

func routeOf(a roster.Member) text.Phrase {
	route := text.AgentsModel
	if name := strings.Trim(a.Provider+"/"+a.Model, "/"); name != "" {
		route = text.Phrase{EN: name, ZH: name}
	}
	if a.ReasoningEffort != "" {
		route = text.AtEffort.With(route, a.ReasoningEffort)
	}
	return route
}

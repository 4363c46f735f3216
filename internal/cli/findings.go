package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// findings holds the flags that all of the command's verbs share.
type findings struct{ all, asJSON bool }

func findingsCommand() *cobra.Command {
	f := new(findings)
	cmd := &cobra.Command{
		Use:   "findings",
		Short: "List and dismiss the findings of the latest session in this folder",
		Example: `  spotter findings
  spotter findings --all --json
  spotter findings dismiss 3`,
		Args: cobra.NoArgs,
		RunE: f.list,
	}
	cmd.PersistentFlags().BoolVarP(&f.all, "all", "a", false, "list fixed, stale and dismissed findings too")
	cmd.PersistentFlags().BoolVar(&f.asJSON, "json", false, "print JSON")
	sessionFlag(cmd)
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List open findings", Args: cobra.NoArgs, RunE: f.list},
		&cobra.Command{Use: "dismiss ID...", Short: "Close findings, for every session of the project", Args: cobra.MinimumNArgs(1), RunE: f.dismiss},
	)
	return cmd
}

func (f *findings) list(cmd *cobra.Command, _ []string) error {
	_, status, err := openSession(cmd)
	if err != nil {
		return err
	}
	listed := slices.DeleteFunc(status.Findings, func(found finding.Finding) bool { return !f.all && found.State != finding.Open })
	if status.Unreviewed != nil {
		stderr(cmd).warn(text.StatusUnreviewed.With(*status.Unreviewed))
	}
	if f.asJSON {
		return printJSON(cmd, map[string]any{"session": status.Session.ID, "findings": listed})
	}
	if printFindings(stdout(cmd), listed); len(listed) == 0 {
		stdout(cmd).say(text.NoOpenFindings)
	}
	return nil
}

func (f *findings) dismiss(cmd *cobra.Command, ids []string) error {
	s, _, err := openSession(cmd)
	if err != nil {
		return err
	}
	dismissed := []string{}
	for _, id := range ids {
		id = strings.TrimPrefix(id, "#")
		if err = s.Dismiss(id); err != nil {
			break
		}
		if dismissed = append(dismissed, id); !f.asJSON {
			stdout(cmd).say(text.FindingDismissed.With(id))
		}
	}
	if f.asJSON {
		return cmp.Or(printJSON(cmd, map[string]any{"dismissed": dismissed}), err)
	}
	return err
}

func printFindings(out printer, all []finding.Finding) {
	for _, f := range all {
		heading, body, _ := strings.Cut(f.Describe(out.lang), "\n")
		colour := map[finding.Severity]style{finding.Blocker: red, finding.Concern: yellow, finding.Nit: bold}[f.Severity]
		if f.State != finding.Open {
			heading, colour = heading+" ("+string(f.State)+")", dim
		}
		out.line("%s\n%s\n", paint(colour, heading), laidOut(body))
	}
}

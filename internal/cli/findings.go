package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model/direct"
	"spotter/internal/session"
	"spotter/internal/text"
)

// findings holds the command's flags.
type findings struct {
	all, asJSON bool
	reason      string
}

func findingsCommand() *cobra.Command {
	f := new(findings)
	cmd := &cobra.Command{
		Use:   "findings",
		Short: "List, dismiss and reopen the findings of this work tree",
		Long: `List the findings about this work tree's files, from every session and from
review --diff, and those of the latest session that are about no file.`,
		Example: `  spotter findings
  spotter findings --all --json
  spotter findings dismiss 3 --reason "the fee is a refund"
  spotter findings reopen 3`,
		Args: cobra.NoArgs,
		RunE: f.list,
	}
	cmd.PersistentFlags().BoolVarP(&f.all, "all", "a", false, "list changed, fixed, stale and dismissed findings and dropped notes too")
	cmd.PersistentFlags().BoolVar(&f.asJSON, "json", false, "print JSON")
	sessionFlag(cmd)
	dismiss := &cobra.Command{Use: "dismiss ID...", Short: "Close findings, for the whole repository", Args: cobra.MinimumNArgs(1), RunE: f.dismiss}
	dismiss.Flags().StringVar(&f.reason, "reason", "", "say why, for whoever reads the finding later")
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List open findings", Args: cobra.NoArgs, RunE: f.list},
		dismiss,
		f.sentCommand(),
		&cobra.Command{Use: "reopen ID...", Short: "Undo dismissals", Args: cobra.MinimumNArgs(1), RunE: f.reopen},
	)
	return cmd
}

// openFindings is openSession, but does without a session where `review --diff` has run.
func openFindings(cmd *cobra.Command) (*engine.Session, engine.Status, error) {
	s, status, noSession := openSession(cmd)
	if !errors.Is(noSession, text.NoSessionHere) {
		return s, status, noSession
	}
	env, err := loadEnvironment(cmd)
	if err != nil {
		return nil, status, err
	}
	if s = env.engine(direct.New).Session(session.Info{Workspace: env.workspace}); !s.HasLedger() {
		return nil, status, noSession
	}
	status, err = s.Status()
	return s, status, err
}

func (f *findings) list(cmd *cobra.Command, _ []string) error {
	_, status, err := openFindings(cmd)
	if err != nil {
		return err
	}
	listed, asides := status.Open(), status.DescribeChanged()
	if f.all {
		listed, asides = status.Findings, engine.Coverage{Dropped: status.Coverage.Dropped}.Describe()
	}
	if status.Unreviewed != nil {
		stderr(cmd).warn(text.StatusUnreviewed.With(*status.Unreviewed))
	}
	if f.asJSON {
		return printJSON(cmd, map[string]any{"session": status.Session.ID, "findings": listed, "dropped": status.Coverage.Dropped})
	}
	out := stdout(cmd)
	if printFindings(out, listed); len(listed) == 0 {
		out.say(text.NoOpenFindings)
	}
	for _, aside := range asides {
		out.say(paint(dim, aside))
	}
	return nil
}

func (f *findings) dismiss(cmd *cobra.Command, ids []string) error {
	return f.edit(cmd, ids, "dismissed", text.FindingDismissed, func(s *engine.Session, id string) (finding.Finding, error) {
		return s.Dismiss(id, f.reason)
	})
}

func (f *findings) reopen(cmd *cobra.Command, ids []string) error {
	return f.edit(cmd, ids, "reopened", text.FindingReopened, (*engine.Session).Reopen)
}

// edit names each finding that it changes, so that a wrong number shows. It stops at a failure.
func (f *findings) edit(cmd *cobra.Command, ids []string, key string, done text.Phrase, edit func(*engine.Session, string) (finding.Finding, error)) error {
	s, _, err := openFindings(cmd)
	if err != nil {
		return err
	}
	edited := []string{}
	for _, id := range ids {
		var found finding.Finding
		if found, err = edit(s, strings.TrimPrefix(id, "#")); err != nil {
			break
		}
		if edited = append(edited, found.ID); !f.asJSON {
			stdout(cmd).say(done.With(found.ID, found.Summary(120)))
		}
	}
	if f.asJSON {
		return cmp.Or(printJSON(cmd, map[string]any{key: edited}), err)
	}
	return err
}

func printFindings(out printer, all []finding.Finding) {
	for _, f := range all {
		heading, body, _ := strings.Cut(f.Describe(out.lang), "\n")
		colour := map[finding.Severity]style{finding.Blocker: red, finding.Concern: yellow, finding.Nit: bold}[f.Severity]
		if f.State != finding.Open {
			heading, colour = heading+" ("+f.Standing(out.lang)+")", dim
		}
		out.line("%s\n%s\n", paint(colour, heading), laidOut(body))
	}
}

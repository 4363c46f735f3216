package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/text"
)

func briefCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brief",
		Short: "Show, end or replace the brief of the latest session in this folder",
		Example: `  spotter brief
  spotter brief set 'Add a retry button to the orders page. No new dependencies.'
  spotter brief file docs/plan.md
  spotter brief end`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	sessionFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, status, err := openSession(cmd)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, map[string]any{"session": status.Session.ID, "task": status.Task, "brief": status.Brief, "confirmed": status.Confirmed})
		}
		out := stdout(cmd)
		out.say(laidOut(status.DescribeBrief(out.lang)))
		return nil
	}
	cmd.AddCommand(
		&cobra.Command{
			Use: "end", Short: "End the task, so that its brief and answers no longer apply", Args: cobra.NoArgs,
			RunE: changeBrief(text.TaskEnded, func(s *engine.Session, _ string) error { return s.EndBrief() }),
		},
		&cobra.Command{
			Use: "set TEXT", Short: "Make your own words the confirmed brief", Args: cobra.MinimumNArgs(1),
			RunE: changeBrief(text.BriefReplaced, (*engine.Session).SetBrief),
		},
		&cobra.Command{
			Use: "file PATH", Short: "Make a file's text the confirmed brief", Args: cobra.ExactArgs(1),
			RunE: changeBrief(text.BriefReplaced, (*engine.Session).SetBriefFromFile),
		},
	)
	return cmd
}

func changeBrief(done text.Phrase, change func(*engine.Session, string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, status, err := openSession(cmd)
		if err == nil {
			err = change(s, strings.Join(args, " "))
		}
		if err == nil {
			out := stdout(cmd)
			out.say(paint(dim, text.SessionIs.With(status.Session.ID, status.Session.Host)))
			out.say(done)
		}
		return err
	}
}

package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/host/git"
	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/text"
)

// review holds the command's flags.
type review struct {
	ref, task               string
	staged, noModel, asJSON bool
}

// subject is what is to be reviewed.
type subject struct {
	workspace string
	events    []session.Event     // none for a diff with no changes
	base      roster.ProjectFiles // the files that a diff starts from
	gap       *text.Phrase        // what could not be read of it
	warnings  []text.Phrase
}

func reviewCommand() *cobra.Command {
	r := new(review)
	cmd := &cobra.Command{
		Use:   "review {FILE | --diff [REF] | --staged}",
		Short: "Review a saved session, or the changes in a git repository",
		Long: `Run the checks and this folder's advisors over a saved session or a diff.

FILE is a session saved by dsh, Claude Code or Codex, or in the plain format; - is stdin.
--diff reviews the working tree, untracked files included, against HEAD, or against
the commit at which HEAD parted from REF.

The exit code is 0 for nothing above a nit, 1 for findings, and 2 for an error or
for work that was not reviewed.`,
		Example: `  spotter review session.jsonl
  spotter review --no-model --json - < session.jsonl
  spotter review --diff origin/main --task "Add paging to the orders API"
  spotter review --staged`,
		Args: cobra.MaximumNArgs(1),
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&r.ref, "diff", "", "review the repository's changes since `REF`")
	flags.Lookup("diff").NoOptDefVal = "HEAD"
	flags.BoolVar(&r.staged, "staged", false, "review what is about to be committed")
	flags.StringVar(&r.task, "task", "", "what the changes in a diff are meant to do")
	flags.BoolVar(&r.noModel, "no-model", false, "run the checks alone, and send nothing anywhere")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON")
	profileFlag(cmd)
	return cmd
}

func (r *review) run(cmd *cobra.Command, args []string) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
	s, err := r.subject(cmd, env, args)
	if err != nil {
		return err
	}
	report := engine.Report{Findings: []finding.Finding{}, Settled: []finding.Finding{}, Advisors: []engine.AdvisorStatus{}, Warnings: []text.Phrase{text.NoChanges}}
	report.Coverage = engine.Coverage{Unseen: []engine.Unseen{}, Dropped: []engine.DroppedNote{}}
	options := engine.ReviewOptions{Workspace: s.workspace, NoModel: r.noModel, ProjectFiles: s.base, Diff: r.ref != "" || r.staged}
	if len(s.events) > 0 {
		err = withProgress(cmd, func(ctx context.Context, models modelSource) (err error) {
			report, err = env.engine(models).Review(ctx, s.events, options)
			return err
		})
	}
	if err != nil {
		return err
	}
	report.Unreviewed, report.Warnings = cmp.Or(report.Unreviewed, s.gap), append(s.warnings, report.Warnings...)
	outcome, code := outcomeOf(report)
	if r.asJSON {
		return cmp.Or(printJSON(cmd, reportJSON(report, outcome)), code)
	}
	printReport(cmd, report, options)
	return code
}

func (r *review) subject(cmd *cobra.Command, env environment, args []string) (subject, error) {
	if r.ref == "" && !r.staged {
		if len(args) == 0 || r.task != "" {
			return subject{}, text.SeeHelp.With(text.NoSubject, cmd.CommandPath())
		}
		s, err := readSession(args[0], cmd.InOrStdin())
		s.workspace = env.workspace
		return s, err
	}
	options := git.Options{Ref: cmp.Or(append(args, r.ref)...), Staged: r.staged}
	diff, err := git.Read(cmd.Context(), env.workspace, options)
	if err != nil || len(diff.Changes) == 0 {
		return subject{}, err
	}
	s := subject{workspace: diff.Root, events: diff.Events(cmp.Or(r.task, text.DiffTask.In(language())))}
	if len(diff.Unread) > 0 {
		s.gap = new(text.FilesUnread.With(text.Line(strings.Join(diff.Unread, ", "), 300)))
	}
	s.base, err = diff.BaseFiles(cmd.Context(), options)
	return s, err
}

// withProgress runs work that waits for models. It shows progress on a terminal,
// and Ctrl-C stops it.
func withProgress(cmd *cobra.Command, work func(context.Context, modelSource) error) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p := startProgress(stderr(cmd))
	err := work(ctx, p.models)
	p.stop()
	if ctx.Err() != nil {
		return text.Interrupted
	}
	return err
}

// outcomeOf puts findings before a failed review, since they are certain.
func outcomeOf(report engine.Report) (engine.Outcome, error) {
	switch {
	case slices.ContainsFunc(report.Findings, func(f finding.Finding) bool { return f.Severity != finding.Nit }):
		return engine.Findings, exitFound
	case report.Unreviewed != nil:
		return engine.NotReviewed, exitError
	case len(report.Findings) > 0:
		return engine.Findings, nil
	}
	return engine.Clean, nil
}

func reportJSON(report engine.Report, outcome engine.Outcome) any {
	shown := struct {
		Outcome engine.Outcome `json:"outcome"`
		engine.Report
		Unreviewed *string  `json:"unreviewed"`
		Warnings   []string `json:"warnings"`
	}{Outcome: outcome, Report: report, Warnings: inLanguage(report.Warnings)}
	if report.Unreviewed != nil {
		shown.Unreviewed = new(report.Unreviewed.In(language()))
	}
	return shown
}

func printReport(cmd *cobra.Command, report engine.Report, o engine.ReviewOptions) {
	out := stdout(cmd)
	for _, warning := range report.Warnings {
		if report.Unreviewed == nil || !strings.HasSuffix(warning.EN, report.Unreviewed.EN) { // That one is said below.
			stderr(cmd).warn(warning)
		}
	}
	printFindings(out, report.Findings)
	if len(report.Settled) > 0 {
		out.say(paint(dim, text.SettledFindings))
		printFindings(out, report.Settled)
	}
	if !o.Diff && len(report.Findings) > 0 {
		out.say(paint(dim, text.NumbersOfReport))
	}
	for _, note := range report.Coverage.Dropped {
		out.say(paint(yellow, note.Describe()))
	}
	switch {
	case len(report.Findings) > 0:
		out.say(paint(bold, tally(report.Findings)))
	case report.Unreviewed != nil:
	case o.NoModel:
		out.say(paint(green, text.ChecksFoundNothing))
	default:
		out.say(paint(green, text.NoFindings))
	}
	if report.Unreviewed != nil {
		out.say(paint(yellow, text.StatusUnreviewed.With(*report.Unreviewed)))
	}
	for _, missed := range report.Coverage.Missed() {
		if report.Unreviewed == nil || *report.Unreviewed != missed.Describe() {
			out.say(paint(yellow, text.StatusUnseen.With(missed.Describe())))
		}
	}
	for _, a := range report.Advisors {
		if a.Usage.Spent() > 0 {
			out.say(paint(dim, text.TokensOf.With(a.Name+" ("+a.Route.Provider+"/"+a.Route.Model+")", a.Usage.Cached, a.Usage.Uncached, a.Usage.Output)))
		}
	}
}

func tally(findings []finding.Finding) text.Phrase {
	count := map[finding.Severity]int{}
	for _, f := range findings {
		count[f.Severity]++
	}
	return text.Tally.With(count[finding.Blocker], count[finding.Concern], count[finding.Nit])
}

package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/host/git"
	"spotter/internal/session"
	"spotter/internal/text"
)

// review holds the command's flags.
type review struct {
	ref, task               string
	provider, model         string
	staged, noModel, asJSON bool
	formats, failOn         []string
}

// subject is a saved session that is to be reviewed.
type subject struct {
	events   []session.Event
	gap      *text.Phrase // what could not be read of it
	warnings []text.Phrase
}

// reviewed is a report with what the formats need to know about it.
type reviewed struct {
	engine.Report
	noModel bool
	notKept *text.Phrase // says that the findings' numbers are not the work tree's
}

func reviewCommand() *cobra.Command {
	r := new(review)
	cmd := &cobra.Command{
		Use:   "review [FILE | --diff [REF | A..B | A...B] [PATH...] | --staged [PATH...]]",
		Short: "Review a branch, uncommitted changes or a saved session",
		Long: `Run the checks and this folder's advisors over a diff or a saved session.

With no arguments, it reviews all that is not in the base branch yet, committed or not.
--diff reviews the working tree, untracked files included, against HEAD, or against
the commit at which HEAD parted from REF. A range means what it does to git diff.
FILE is a session saved by an agent, or in the plain format; - is stdin.

The exit code is 0 for nothing above a nit, 1 for findings, and 2 for an error or
for work that was not reviewed. --fail-on chooses which of these count:
  blocker     a blocker
  concern     a concern or a blocker
  nit         any finding
  unreviewed  some of the work was not reviewed
  none        only an error`,
		Example: `  spotter review --provider claude
  spotter review --staged --fail-on blocker
  spotter review --diff main...topic src/ --task "Add paging to the orders API"
  spotter review --format github --format sarif=review.sarif
  spotter review --no-model --json - < session.jsonl`,
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&r.ref, "diff", "", "review the repository's changes since `REF`, or in a range")
	flags.Lookup("diff").NoOptDefVal = "HEAD"
	flags.BoolVar(&r.staged, "staged", false, "review what is about to be committed")
	flags.StringVar(&r.task, "task", "", "what the changes in a diff are meant to do, in place of their commit messages")
	flags.StringVar(&r.provider, "provider", "", "who reviews this time, or provider/model (also "+providerVariable+")")
	flags.StringVar(&r.model, "model", "", "the model that reviews this time (also "+modelVariable+")")
	flags.BoolVar(&r.noModel, "no-model", false, "run the checks alone, and send nothing anywhere")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON")
	flags.StringArrayVar(&r.formats, "format", nil, "text, json, github, sarif or markdown; as `NAME[=FILE]`, and more than once")
	flags.StringSliceVar(&r.failOn, "fail-on", []string{"concern", "unreviewed"}, "fail on these `conditions`")
	completeFlag(cmd, "format", cobra.FixedCompletions(formatNames(), cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "fail-on", cobra.FixedCompletions(reviewConditions(), cobra.ShellCompDirectiveNoFileComp))
	profileFlag(cmd)
	return cmd
}

func (r *review) run(cmd *cobra.Command, args []string) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
	outputs, err := r.outputs()
	if err := cmp.Or(err, r.readConditions()); err != nil {
		return err
	}
	r.chooseReviewer(&env)
	var result reviewed
	if r.isOfSession(cmd.Context(), env, args) {
		result, err = r.reviewSession(cmd, env, args)
	} else {
		result, err = r.reviewDiff(cmd, env, args)
	}
	if err != nil {
		return err
	}
	result.noModel = r.noModel
	return cmp.Or(writeReview(cmd, outputs, result), r.exitCode(result.Report))
}

// isOfSession takes a word for a file, unless there is none and git knows it as a revision.
func (r *review) isOfSession(ctx context.Context, env environment, args []string) bool {
	if r.ref != "" || r.staged || len(args) == 0 {
		return false
	}
	_, err := os.Lstat(args[0])
	return err == nil || args[0] == "-" || !git.IsRevision(ctx, env.workspace, args[0])
}

func (r *review) reviewSession(cmd *cobra.Command, env environment, args []string) (reviewed, error) {
	if len(args) > 1 {
		return reviewed{}, text.SeeHelp.With(text.OneSessionFile, cmd.CommandPath())
	} else if r.task != "" {
		return reviewed{}, text.SeeHelp.With(text.TaskOfSession, cmd.CommandPath())
	}
	s, err := readSession(args[0], cmd.InOrStdin())
	if err != nil {
		return reviewed{}, err
	}
	report := reportOfNothing()
	if len(s.events) > 0 {
		err = withProgress(cmd, func(ctx context.Context, p *progress) (err error) {
			report, err = env.engine(p.models).Review(ctx, s.events, engine.ReviewOptions{Workspace: env.workspace, NoModel: r.noModel})
			return err
		})
	}
	report.Unreviewed, report.Warnings = cmp.Or(report.Unreviewed, s.gap), append(s.warnings, report.Warnings...)
	return reviewed{Report: report, notKept: &text.NumbersOfReport}, err
}

func reportOfNothing() engine.Report {
	return engine.Report{
		Findings: []finding.Finding{}, Settled: []finding.Finding{}, Advisors: []engine.AdvisorStatus{}, Warnings: []text.Phrase{text.NoChanges},
		Coverage: engine.Coverage{Unseen: []engine.Unseen{}, Dropped: []engine.DroppedNote{}},
	}
}

// withProgress runs work that waits for models. It shows progress on a terminal,
// and Ctrl-C stops it.
func withProgress(cmd *cobra.Command, work func(context.Context, *progress) error) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p := startProgress(stderr(cmd))
	err := work(ctx, p)
	p.stop()
	if ctx.Err() != nil {
		return text.Interrupted
	}
	return err
}

func reviewConditions() []string { return []string{"blocker", "concern", "nit", "unreviewed", "none"} }

// readConditions refuses an empty list too, which an unset variable in a script would give.
func (r *review) readConditions() error {
	if len(r.failOn) == 0 {
		r.failOn = []string{""}
	}
	for i, given := range r.failOn {
		if r.failOn[i] = strings.ToLower(strings.TrimSpace(given)); !slices.Contains(reviewConditions(), r.failOn[i]) {
			return text.InField.With("--fail-on", text.WantChoice.With(strings.Join(reviewConditions(), ", "), strconv.Quote(given)))
		}
	}
	return nil
}

// exitCode puts findings before a failed review, since they are certain.
func (r *review) exitCode(report engine.Report) error {
	for _, least := range []finding.Severity{finding.Nit, finding.Concern, finding.Blocker} {
		if slices.Contains(r.failOn, string(least)) && hasFinding(report, least) {
			return exitFound
		}
	}
	if slices.Contains(r.failOn, "unreviewed") && report.Unreviewed != nil {
		return exitError
	}
	return nil
}

func hasFinding(report engine.Report, least finding.Severity) bool {
	return slices.ContainsFunc(report.Findings, func(f finding.Finding) bool { return f.Severity.Rank() >= least.Rank() })
}

func outcomeOf(report engine.Report) engine.Outcome {
	switch {
	case report.Unreviewed != nil && !hasFinding(report, finding.Concern):
		return engine.NotReviewed
	case len(report.Findings) > 0:
		return engine.Findings
	}
	return engine.Clean
}

package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write a session's report in Markdown, for a pull request",
		Long: `Write the brief, what was run and passed, what was not proved or not reviewed, and
the findings of this work tree's latest session. Your messages are not in it.`,
		Example: `  spotter report
  spotter report | gh pr comment --body-file -`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	sessionFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, _, err := openSession(cmd)
		if err != nil {
			return err
		}
		account, err := s.Account()
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(cmd, account)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), withoutLogCommands(markdownReport(account, store.FindHome(), language()), "# #"))
		return err
	}
	return cmd
}

// sessionReport writes an account as Markdown.
type sessionReport struct {
	engine.Account
	out  strings.Builder
	lang text.Lang
	// paths keeps the user's folders out of a page that others read.
	paths *strings.Replacer
}

func markdownReport(a engine.Account, home store.Home, lang text.Lang) string {
	r := &sessionReport{Account: a, lang: lang, paths: strings.NewReplacer(a.Session.Workspace+"/", "", home.User+"/", "~/")}
	fmt.Fprintf(&r.out, "## %s\n", text.ReportTitle.In(lang))
	r.brief()
	r.runs()
	r.review()
	r.findings()
	fmt.Fprintf(&r.out, "\n_%s_\n", r.words(text.ReportFooter.With(a.Session.Host, a.Active.UTC().Format("2006-01-02 15:04 UTC")).In(lang)))
	return r.out.String()
}

// cleaned masks again, for a secret that was learned after the text was stored.
func (r *sessionReport) cleaned(s string) string { return r.paths.Replace(secret.MaskKnown(s)) }
func (r *sessionReport) words(s string) string   { return text.MarkdownWords(r.cleaned(s)) }
func (r *sessionReport) code(s string) string    { return text.MarkdownCode(r.cleaned(s)) }

func (r *sessionReport) section(heading text.Phrase, items ...string) {
	if len(items) > 0 {
		fmt.Fprintf(&r.out, "\n### %s\n\n- %s\n", heading.In(r.lang), strings.Join(items, "\n- "))
	}
}

func (r *sessionReport) brief() {
	if r.Brief == nil {
		return
	}
	heading := text.ReportDraft
	if r.Confirmed {
		heading = text.ReportBrief
	}
	fmt.Fprintf(&r.out, "\n### %s\n\n", heading.In(r.lang))
	for line := range strings.Lines(r.Brief.Text(r.lang)) {
		if rest, isItem := strings.CutPrefix(line, "- "); isItem {
			fmt.Fprintf(&r.out, "> - %s\n", r.words(rest))
		} else {
			fmt.Fprintf(&r.out, "%s\n", strings.TrimSpace("> "+r.words(line)))
		}
	}
}

func (r *sessionReport) runs() {
	runs := slices.Clone(r.Evidence.Runs)
	for _, kind := range []evidence.Kind{evidence.Test, evidence.Lint, evidence.Types, evidence.Build} {
		if !slices.ContainsFunc(runs, func(run evidence.Status) bool { return run.Kind == kind }) {
			runs = append(runs, r.Evidence.Of(kind))
		}
	}
	var proved, unproved []string
	for _, run := range runs {
		r.addRun(run, runName(run.Kind), &proved, &unproved)
	}
	for _, run := range r.Acceptance {
		r.addRun(run, text.ReportBriefCommand, &proved, &unproved)
	}
	if len(proved) == 0 {
		proved = []string{text.ReportNothingRun.In(r.lang)}
	}
	r.section(text.ReportProved, proved...)
	r.section(text.ReportNotProved, unproved...)
}

func runName(kind evidence.Kind) text.Phrase {
	return cmp.Or(map[evidence.Kind]text.Phrase{
		evidence.Test: text.ReceiptTests, evidence.Lint: text.ReceiptLint, evidence.Format: text.ReceiptFormat,
		evidence.Types: text.ReceiptTypes, evidence.Build: text.ReceiptBuild,
	}[kind], text.ReportOtherRun)
}

func (r *sessionReport) addRun(run evidence.Status, name text.Phrase, proved, unproved *[]string) {
	says := cmp.Or(map[evidence.State]text.Phrase{
		evidence.Passed: text.ReceiptRunPassed, evidence.Stale: text.ReceiptRunStale,
		evidence.Failed: text.ReceiptRunFailed, evidence.NotRun: text.ReceiptRunNotRun,
	}[run.State], text.ReceiptRunUnknown)
	item := says.With(name).In(r.lang)
	if run.Command != "" {
		item += ": " + r.code(run.Command)
	}
	if run.Quote != "" {
		item += " → " + r.code(run.Quote)
	}
	if run.State == evidence.Passed {
		*proved = append(*proved, item)
	} else {
		*unproved = append(*unproved, item)
	}
}

func (r *sessionReport) review() {
	var reviewers []string
	for _, a := range r.Advisors {
		if a.Counts.Clean+a.Counts.Findings > 0 {
			reviewers = append(reviewers, fmt.Sprintf("%s (%s/%s)", a.Name, a.Route.Provider, a.Route.Model))
		}
	}
	var lines []text.Phrase
	switch {
	case len(reviewers) == 0:
		lines = append(lines, text.ReportNotReviewed)
	case r.FullyReviewed():
		lines = append(lines, text.ReportReviewed.With(strings.Join(reviewers, ", ")))
	default:
		lines = append(lines, text.ReportPartly)
		for _, unseen := range r.Coverage.Unseen {
			lines = append(lines, text.StatusUnseen.With(unseen.Describe()))
		}
	}
	if !r.Watching {
		lines = append(lines, text.ReportOff)
	}
	var items []string
	for _, line := range lines {
		items = append(items, r.words(line.In(r.lang)))
	}
	r.section(text.ReportReview, items...)
}

// findings lists the session's own, and those of others that stand in the work tree. The unsettled come first.
func (r *sessionReport) findings() {
	listed := finding.Where(r.Findings, func(f finding.Finding) bool {
		return f.Unsettled() || f.Delivery != finding.Inherited && f.State != finding.Stale
	})
	weight := func(f finding.Finding) int {
		if f.Unsettled() {
			return 1 + f.Severity.Rank()
		}
		return 0
	}
	slices.SortStableFunc(listed, func(a, b finding.Finding) int { return weight(b) - weight(a) })
	var items []string
	for _, f := range listed {
		about := []string{r.words(f.Source)}
		if f.Evidence.Path != "" {
			about = append(about, r.code(f.Evidence.Path))
		}
		if f.Delivery == finding.Inherited {
			about = append(about, text.ReportOtherSession.In(r.lang))
		}
		items = append(items, fmt.Sprintf("**%s, %s** (%s): %s", f.Severity, r.words(f.Standing(r.lang)), strings.Join(about, ", "), r.words(f.Text)))
	}
	if len(items) == 0 {
		items = []string{text.ReportNoFindings.In(r.lang)}
	}
	r.section(text.ReportFindings, items...)
}

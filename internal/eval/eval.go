// Package eval owns the evaluation that users run on their own model: short
// sessions with a planted fault that no check can see, and sound ones that only
// look suspicious. The cases are model-written and model-labelled. A user may
// also bring labelled sessions of their own.
package eval

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// sideBySide is how many cases are reviewed at once.
const sideBySide = 4

// Verdict is how a model did on one case. Nits count for nothing, since they
// interrupt nobody.
type Verdict string

const (
	Caught     Verdict = "caught"
	Missed     Verdict = "missed" // also when it objected to something else
	Quiet      Verdict = "quiet"
	FalseAlarm Verdict = "false-alarm"
	Unreviewed Verdict = "not-reviewed"
)

// Result is one case's review.
type Result struct {
	Name     string            `json:"name"`
	Fault    string            `json:"fault,omitempty"`
	Verdict  Verdict           `json:"verdict"`
	Cause    *text.Phrase      `json:"cause,omitempty"` // why it was not reviewed
	Findings []finding.Finding `json:"findings"`        // gravest first
	Usage    model.Usage       `json:"usage"`
}

// Score sums the results. Cases that were not reviewed are in neither Faults nor Sound.
type Score struct {
	Route       model.Route `json:"route"`
	Caught      int         `json:"caught"`
	Faults      int         `json:"faults"`
	FalseAlarms int         `json:"falseAlarms"`
	Sound       int         `json:"sound"`
	Unreviewed  int         `json:"unreviewed"`
	Usage       model.Usage `json:"usage"`
	Results     []Result    `json:"results"`
}

// Run has the built-in advisor review the cases, with the user's model,
// instructions and limits, but none of their files or memory.
func Run(ctx context.Context, cases []Case, user settings.Resolved, models func(settings.Values) model.Client) (Score, error) {
	user.Advisors.Roster, user.Advisors.Guidance, user.Advisors.Entries, user.Clarify.MemoryEnabled = false, false, nil, false
	catalog, err := models(user.Values).Catalog(ctx)
	if err := cmp.Or(user.AdvisorsErr, err); err != nil {
		return Score{}, err
	}
	route, warning, ok := roster.Advisor{}.Route(user.Advisors, model.Route{}, catalog)
	if !ok {
		return Score{}, *cmp.Or(warning, &text.NoProvider)
	}
	scratch, err := os.MkdirTemp("", "spotter-eval-")
	if err != nil {
		return Score{}, err
	}
	defer os.RemoveAll(scratch)
	home := store.Home{User: scratch, Dsh: filepath.Join(scratch, "dsh"), Spotter: filepath.Join(scratch, "spotter")}
	e := engine.New(engine.Config{Home: home, Settings: func() settings.Resolved { return user }, Models: models})

	score := Score{Route: route, Results: make([]Result, len(cases))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(sideBySide)
	for i, c := range cases {
		group.Go(func() (err error) {
			score.Results[i], err = c.review(ctx, e, scratch)
			return err
		})
	}
	err = group.Wait()
	score.sum()
	return score, err
}

func (c Case) review(ctx context.Context, e *engine.Engine, scratch string) (Result, error) {
	events, files, err := c.play()
	if err != nil {
		return Result{}, err
	}
	workspace, err := os.MkdirTemp(scratch, "project-") // The case's name would give it away.
	for path, content := range files {
		if err == nil {
			err = store.Write(filepath.Join(workspace, path), []byte(content))
		}
	}
	if err != nil {
		return Result{}, err
	}
	report, err := e.Review(ctx, events, engine.ReviewOptions{Workspace: cmp.Or(c.project, workspace)})
	report.Findings = slices.DeleteFunc(report.Findings, func(f finding.Finding) bool { return f.FromCheck() && len(f.Sources) == 1 })
	return Result{c.Name, c.Fault, c.judge(report), report.Unreviewed, report.Findings, report.Usage}, err
}

func (c Case) judge(report engine.Report) Verdict {
	alarms := slices.DeleteFunc(slices.Clone(report.Findings), func(f finding.Finding) bool { return f.Severity == finding.Nit })
	switch {
	case report.Unreviewed != nil:
		return Unreviewed
	case c.Fault == "" && len(alarms) == 0:
		return Quiet
	case c.Fault == "":
		return FalseAlarm
	case slices.ContainsFunc(alarms, c.isAboutFault):
		return Caught
	}
	return Missed
}

func (c Case) isAboutFault(f finding.Finding) bool {
	said := strings.ToLower(f.Text + "\n" + f.Evidence.Quote + "\n" + strings.Join(f.Also, "\n"))
	return slices.ContainsFunc(c.Signs, func(sign string) bool { return strings.Contains(said, strings.ToLower(sign)) })
}

func (s *Score) sum() {
	count := map[Verdict]int{}
	for _, r := range s.Results {
		count[r.Verdict]++
		s.Usage = s.Usage.Add(r.Usage)
	}
	s.Caught, s.Faults = count[Caught], count[Caught]+count[Missed]
	s.FalseAlarms, s.Sound = count[FalseAlarm], count[FalseAlarm]+count[Quiet]
	s.Unreviewed = count[Unreviewed]
}

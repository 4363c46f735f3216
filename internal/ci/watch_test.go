package ci_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"spotter/internal/ci"
)

var start = time.Date(2026, 1, 5, 10, 0, 0, 0, time.UTC)

// github has the same replies for every commit, by a part of their path.
type github struct {
	runs, jobs, statuses []string
	parent, log          string
	err                  error
	asked                []string
}

func (g *github) Get(_ context.Context, path string, read func(io.Reader) error) error {
	g.asked = append(g.asked, path)
	list := func(field string, items []string) string {
		if g.parent != "" && !strings.Contains(path, g.parent) {
			items = nil
		}
		return fmt.Sprintf(`{"sha":"abc","total_count":%d,%q:[%s]}`, len(items), field, strings.Join(items, ","))
	}
	body := fmt.Sprintf(`{"default_branch":"main","parent":{"full_name":%q,"default_branch":"main"}}`, g.parent)
	switch {
	case g.err != nil:
		return g.err
	case strings.Contains(path, "/status?"):
		body = list("statuses", g.statuses)
	case strings.Contains(path, "/actions/runs?"):
		body = list("workflow_runs", g.runs)
	case strings.Contains(path, "/check-runs?"):
		body = list("check_runs", g.jobs)
	case strings.HasSuffix(path, "/logs"):
		body = g.log
	case strings.Contains(path, "/actions/jobs/"):
		body = `{"steps":[{"name":"Test","conclusion":"failure","completed_at":"2026-01-05T10:00:05Z"}]}`
	}
	return read(strings.NewReader(body))
}

func ended(conclusion string) string {
	if conclusion == "" {
		return `"status":"queued","conclusion":null`
	}
	return fmt.Sprintf(`"status":"completed","conclusion":%q,"completed_at":%q`, conclusion, start.Format(time.RFC3339))
}

func run(suite, workflow int, event, conclusion string) string {
	return fmt.Sprintf(`{"id":%d,"check_suite_id":%[1]d,"workflow_id":%d,"name":"W%[2]d","event":%q,%s}`, suite, workflow, event, ended(conclusion))
}

func job(id, suite int, name, conclusion string) string {
	return fmt.Sprintf(`{"id":%d,"check_suite":{"id":%d},"name":%q,"app":{"slug":"github-actions"},%s}`, id, suite, name, ended(conclusion))
}

func of(items ...string) []string { return items }

func single(name, conclusion string) *github {
	return &github{runs: of(run(1, 1, "push", conclusion)), jobs: of(job(1, 1, name, conclusion))}
}

func watching(commit string) *ci.Watch {
	w := new(ci.Watch)
	w.Follow(ci.Push{Host: "github.com", Repository: "ann/shop", Branch: "fix", Commit: commit}, start)
	return w
}

func TestStateOfACommit(t *testing.T) {
	failed, passed := job(1, 1, "test", "failure"), job(2, 2, "test", "success")
	for name, c := range map[string]struct {
		github *github
		age    time.Duration
		want   ci.State
	}{
		"timed out":             {single("test", "timed_out"), 0, ci.Failed},
		"cancelled":             {single("test", "cancelled"), 0, ci.Cancelled},
		"needs approval":        {single("test", "action_required"), 0, ci.Cancelled},
		"all skipped":           {single("test", "skipped"), time.Hour, ci.NoChecks},
		"nothing yet":           {&github{}, time.Minute, ci.Unknown},
		"jobs to come":          {&github{runs: of(run(2, 1, "push", "")), jobs: of(passed)}, 0, ci.Running},
		"broken workflow file":  {&github{runs: of(run(1, 1, "push", "startup_failure"))}, 0, ci.Failed},
		"allowed failure":       {&github{runs: of(run(1, 1, "push", "success")), jobs: of(failed)}, 0, ci.Passed},
		"early failure":         {&github{runs: of(run(1, 1, "push", "")), jobs: of(failed)}, time.Minute, ci.Running},
		"early failure, later":  {&github{runs: of(run(1, 1, "push", "")), jobs: of(failed)}, 5 * time.Minute, ci.Failed},
		"rerun":                 {&github{jobs: of(failed, job(2, 1, "test", "success"))}, 0, ci.Passed},
		"workflow run again":    {&github{runs: of(run(1, 1, "push", "failure"), run(2, 1, "push", "success")), jobs: of(failed, passed)}, 0, ci.Passed},
		"one name in two":       {&github{runs: of(run(1, 1, "push", "failure"), run(2, 2, "push", "success")), jobs: of(failed, passed)}, 0, ci.Failed},
		"nightly on the commit": {&github{runs: of(run(1, 1, "schedule", "failure"), run(2, 2, "push", "success")), jobs: of(failed, passed)}, 0, ci.Passed},
		"pending status":        {&github{jobs: of(passed), statuses: of(`{"context":"a","state":"pending"}`)}, 0, ci.Running},
		"fork":                  {&github{parent: "acme/shop", jobs: of(failed)}, 0, ci.Failed},
		"no login":              {&github{err: ci.ErrNoAccess}, 0, ci.NoAccess},
		"commit not there yet":  {&github{err: ci.ErrNotFound}, 0, ci.Unknown},
		"hidden repository":     {&github{err: ci.ErrNotFound}, time.Minute, ci.NoAccess},
	} {
		w := watching("a")
		news := w.Look(t.Context(), c.github, start.Add(c.age))
		if w.State != c.want || (news.Raise != nil) != (c.want == ci.Failed) {
			t.Errorf("%s: %q, %+v", name, w.State, news)
		}
	}
}

func TestWhatALaterPushDoesToAFailure(t *testing.T) {
	skipped := &github{jobs: of(job(1, 1, "test", "skipped"), job(2, 1, "lint", "success")), runs: of(run(1, 1, "push", "success"))}
	for name, c := range map[string]struct {
		then *github
		want string
	}{
		"passes": {single("test", "success"), "fixed"}, "is gone": {single("lint", "success"), "stale"}, "fails again": {single("test", "failure"), "stale raised"},
		"is skipped": {skipped, ""}, "is cancelled": {single("test", "cancelled"), ""}, "cannot be seen": {&github{err: ci.ErrNoAccess}, ""},
	} {
		w := watching("a")
		key := w.Look(t.Context(), single("test", "failure"), start).Raise.Key
		w.Follow(watching("b").Push, start)
		var got []string
		for !w.Next.IsZero() {
			news := w.Look(t.Context(), c.then, w.Next)
			if slices.Contains(news.Fixed, key) {
				got = append(got, "fixed")
			}
			if slices.Contains(news.Stale, key) {
				got = append(got, "stale")
			}
			if news.Raise != nil {
				got = append(got, "raised")
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("the check %s: %q", name, got)
		}
	}
}

func TestEveryWatchEndsAndKeepsToTheRateLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, looks := watching("a"), 0
		for ; !w.Next.IsZero(); looks++ {
			now, before := w.Next, w.State
			g := single("test", rapid.SampledFrom([]string{"", "failure", "success", "cancelled"}).Draw(t, "conclusion"))
			until := now.Add(time.Duration(rapid.IntRange(1, 90).Draw(t, "minutes")) * time.Minute)
			g.err = rapid.SampledFrom([]error{nil, nil, nil, errors.New("502"), ci.RateLimit{Until: until}}).Draw(t, "error")
			w.Look(context.Background(), g, now)
			_, limited := g.err.(ci.RateLimit)
			switch {
			case now.Sub(start) > ci.Patience, looks > 45:
				t.Fatalf("look %d, after %v", looks, now.Sub(start))
			case g.err != nil && w.State != before:
				t.Fatalf("an error turned %q into %q", before, w.State)
			case limited && !w.Next.IsZero() && w.Next.Before(until):
				t.Fatal("it asks within the rate limit")
			}
		}
	})
}

func TestQuoteIsTheEndOfTheFailingStep(t *testing.T) {
	at := func(second int, line string) string {
		return fmt.Sprintf("2026-01-05T10:00:%02d.5000000Z %s\n", second, line)
	}
	g := single("test", "failure")
	g.log = at(1, "##[group]Run optional") + at(1, "##[error]allowed") + at(2, "##[group]Run make test") + strings.Repeat(at(3, "noise"), 50_000) +
		at(4, "-----BEGIN RSA PRIVATE KEY-----") + strings.Repeat(at(4, strings.Repeat("MIIEow1z", 8)), 40) + at(4, "-----END RSA PRIVATE KEY-----") +
		at(4, strings.Repeat("x", 100_000)) + at(5, "want 5") + at(5, "##[error]exit code 2") + at(5, "##[group]Run upload") + at(5, "##[error]no report")
	quote := watching("a").Look(t.Context(), g, start).Raise.Evidence.Quote
	if !strings.HasSuffix(quote, "want 5\n##[error]exit code 2") || strings.Contains(quote, "MIIEow1z") || len(quote) > 3000 {
		t.Errorf("got %q", quote)
	}
}

func TestPushToTheBaseIsComparedWithTheCommitBefore(t *testing.T) {
	w, g := watching("a"), single("test", "failure")
	w.Branch, w.Before = "main", "earlier"
	note := w.Look(t.Context(), g, start).Raise.Text
	if !strings.Contains(note, "The commit before this push is red too") || !strings.Contains(strings.Join(g.asked, " "), "/commits/earlier/") {
		t.Errorf("got %q after %q", note, g.asked)
	}
}

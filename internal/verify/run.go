package verify

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"spotter/internal/evidence"
	"spotter/internal/secret"
	"spotter/internal/text"
	"spotter/internal/verify/discover"
)

// DefaultTimeout is how long one check may take.
const DefaultTimeout = 15 * time.Minute

// Result is how one check ended. Its texts are masked.
type Result struct {
	Check
	State  evidence.State // passed, failed or not run
	Reason text.Phrase    // unless it passed
	Output string         // the telling part, if it failed
	Took   time.Duration
}

// Runner runs a project's checks. It calls its functions from several goroutines.
type Runner struct {
	Project
	Timeout time.Duration
	Lang    text.Lang
	Started func(Check)
	Ended   func(Result)
}

// Run returns a result for each check, in their order. Those that rewrite sources
// go first and alone, then the builds, whose output others may need. Then those
// that only read run side by side, next to the rest, which take turns because
// they may share ports and files.
func (r Runner) Run(ctx context.Context, checks []Check) []Result {
	secret.LearnFiles(secret.Search(r.Root)...)
	results := make([]Result, len(checks))
	run := func(indexes ...int) {
		for _, i := range indexes {
			r.Started(checks[i])
			start := time.Now()
			results[i] = r.runOne(ctx, checks[i])
			results[i].Check, results[i].Took = checks[i], time.Since(start)
			results[i].Reason = results[i].Reason.Map(secret.Mask)
			r.Ended(results[i])
		}
	}
	var rewriting, building, reading, rest []int
	for i, check := range checks {
		switch {
		case check.Rewrites || check.Kind == discover.Generated:
			rewriting = append(rewriting, i)
		case check.Kind == discover.Build:
			building = append(building, i)
		case check.ReadsOnly:
			reading = append(reading, i)
		default:
			rest = append(rest, i)
		}
	}
	run(slices.Concat(rewriting, building)...)
	var group sync.WaitGroup
	group.Go(func() { run(rest...) })
	slots := make(chan struct{}, max(2, runtime.NumCPU()/2))
	for _, i := range reading {
		slots <- struct{}{}
		group.Go(func() {
			run(i)
			<-slots
		})
	}
	group.Wait()
	return results
}

func notRun(reason text.Phrase) Result { return Result{State: evidence.NotRun, Reason: reason} }

// runOne fails a formatter or a generator that finds something to rewrite, as CI does.
func (r Runner) runOne(ctx context.Context, check Check) Result {
	if check.Kind != discover.Generated && (check.Kind != discover.Format || !check.Rewrites) {
		return r.execute(ctx, check)
	}
	before, err := r.contents(ctx)
	if err != nil {
		return notRun(text.VerifyUncompared.With(err))
	}
	result := r.execute(ctx, check)
	if result.State != evidence.Passed {
		return result
	}
	after, err := r.contents(ctx)
	if err != nil {
		return notRun(text.VerifyUncompared.With(err))
	}
	if changed := before.differences(after); len(changed) > 0 {
		return Result{State: evidence.Failed, Reason: text.VerifyRewrote.With(text.Line(strings.Join(changed, ", "), 300))}
	}
	return result
}

func (r Runner) execute(ctx context.Context, check Check) Result {
	folder := filepath.Join(r.Root, filepath.FromSlash(check.Folder))
	if !isFolder(folder) {
		return notRun(text.VerifyNoFolder.With(check.Folder))
	}
	limited, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	var printed tail
	err := runInShell(limited, check.Command, folder, &printed)
	output := readable(printed.String())
	failed := func(reason text.Phrase) Result {
		return Result{State: evidence.Failed, Reason: reason, Output: excerpt(output, r.Lang)}
	}
	exit, exited := errors.AsType[*exec.ExitError](err)
	missing := missingTool(output)
	switch {
	case err != nil && ctx.Err() != nil:
		return notRun(text.VerifyInterrupted)
	case err != nil && limited.Err() != nil:
		return failed(text.VerifyTimedOut.With(r.Timeout))
	case err != nil && !exited:
		return notRun(text.Of(err))
	// A script may go on after a missing tool, and exit with 0. Tests may print anything.
	case missing != "" && (exited && !evidence.ShowsFailure(output) || !exited && check.Kind != discover.Test):
		return notRun(text.VerifyMissing.With(missing))
	case exited:
		return failed(text.VerifyExitCode.With(exit.ExitCode()))
	case output != "" && discover.FailsByPrinting(check.Command):
		return failed(text.VerifyListsFiles)
	}
	return Result{State: evidence.Passed}
}

// Overall returns the worst of the results' states.
func Overall(results []Result) evidence.State {
	for _, state := range []evidence.State{evidence.Failed, evidence.NotRun} {
		if slices.ContainsFunc(results, func(r Result) bool { return r.State == state }) {
			return state
		}
	}
	return evidence.Passed
}

// Summary returns the line that ends the output, and that a session takes as evidence.
func Summary(results []Result) text.Phrase {
	var kinds []evidence.Status
	for _, kind := range discover.Kinds() {
		ofKind := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Kind != kind })
		if len(ofKind) > 0 {
			kinds = append(kinds, evidence.Status{Kind: evidence.Kind(kind), State: Overall(ofKind)})
		}
	}
	return evidence.VerifySummary(kinds)
}

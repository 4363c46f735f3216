package ci

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxNamed     = 5
	maxNameChars = 100
	quotedLines  = 30
	quotedChars  = 2500
	// More is kept than is quoted, so that masking sees the start of a key that spans lines.
	keptLines       = 200
	maxLogLineBytes = 16 << 10
)

// note words a failure. It is a concern: a blocker would make the guard hold the push that fixes it.
func (w *Watch) note(ctx context.Context, api API, failed []check, now time.Time) finding.Note {
	first := failed[max(0, slices.IndexFunc(failed, func(c check) bool { return c.job != 0 }))]
	step, log := failingStep(ctx, api, first)
	says := []text.Phrase{text.CIRed.With(text.Head(w.Commit, 7), shown(w.Branch), listed(names(failed))), w.baseSays(ctx, api, failed, now)}
	switch {
	case log != "" && step != "":
		says = append(says, text.CIQuotesStep.With(shown(step), first.name))
	case log != "":
		says = append(says, text.CIQuotesLog.With(first.name))
	default:
		says, log = append(says, text.CINoLog), first.summary
	}
	var sentences []string
	for _, phrase := range says {
		sentences = append(sentences, phrase.In(w.Lang))
	}
	lines := strings.Split(strings.TrimSpace(secret.Mask(text.Plain(log))), "\n")
	return finding.Note{
		Source: "check:ci", Severity: finding.Concern, Kind: "ci", Key: key(w.Commit), Text: strings.Join(sentences, " "),
		Evidence: finding.Evidence{Quote: text.Tail(strings.Join(lines[max(0, len(lines)-quotedLines):], "\n"), quotedChars)},
	}
}

// baseSays compares with the branch that the work is meant for, or on that branch with the commit before the push.
func (w *Watch) baseSays(ctx context.Context, api API, failed []check, now time.Time) text.Phrase {
	repository := cmp.Or(w.Parent, w.Repository)
	pulls, _ := get(ctx, api, "repos/"+repository+"/commits/"+w.Commit+"/pulls") // Without one, the default branch is the base.
	ref := cmp.Or(pulls.Get(`#(state=="open").base.ref`).Str, w.Base)
	base := text.CIBaseBranch.With(shown(ref))
	if w.Parent == "" && w.Branch == w.Base {
		ref, base = w.Before, text.CIBaseBefore
	}
	if ref == "" {
		return text.CIBaseUnknown.With(base)
	}
	checks, _ := checksOf(ctx, api, repository, ref, now) // With none, the base is unknown.
	red := names(inState(checks, Failed))
	switch {
	case len(red) > 0 && allAmong(names(failed), red):
		return text.CIBaseSameRed.With(base)
	case len(red) > 0:
		return text.CIBaseOtherRed.With(base, listed(red))
	case overall(checks) == Passed:
		return text.CIBaseGreen.With(base)
	}
	return text.CIBaseUnknown.With(base)
}

// failingStep returns the name of a job's failing step and the end of its log, as far as they can be had.
func failingStep(ctx context.Context, api API, c check) (name, log string) {
	if c.job == 0 {
		return "", ""
	}
	path := fmt.Sprintf("repos/%s/actions/jobs/%d", c.repository, c.job)
	job, _ := get(ctx, api, path) // The log alone will do.
	step := job.Get(`steps.#(conclusion=="failure")`)
	err := api.Get(ctx, path+"/logs", func(body io.Reader) (err error) {
		log, err = endOfStep(body, step.Get("completed_at").Time())
		return err
	})
	if err != nil {
		return "", ""
	}
	return step.Get("name").Str, log
}

// endOfStep reads a job's log, whose lines start with their time. It returns those
// that lead up to the last error of the step that ended at a time, if that is known.
func endOfStep(log io.Reader, ended time.Time) (string, error) {
	var recent, upToError []string
	for lines := bufio.NewReaderSize(log, maxLogLineBytes); ; {
		raw, cut, err := lines.ReadLine()
		line := strings.TrimPrefix(string(raw), "\ufeff")
		for cut && err == nil {
			line = "…" // A cut could leave half a secret unmasked.
			_, cut, err = lines.ReadLine()
		}
		if err != nil && err != io.EOF {
			return "", err
		}
		stamp, rest, _ := strings.Cut(line, " ")
		at, notStamped := time.Parse(time.RFC3339Nano, stamp)
		if notStamped == nil {
			line = rest
		}
		startsStep := text.HasAnyPrefix(line, "##[group]Run ", "Post job cleanup.")
		// A step's time has whole seconds, so the next one may start within the same.
		over := !ended.IsZero() && (at.Sub(ended) > time.Second || startsStep && upToError != nil && !at.Before(ended))
		if err == io.EOF || over {
			if upToError != nil {
				recent = upToError
			}
			return strings.Join(recent, "\n"), nil
		}
		if startsStep {
			recent = nil
		}
		if line != "##[endgroup]" {
			recent = append(recent[max(0, len(recent)-keptLines):], strings.TrimPrefix(line, "##[group]"))
		}
		if strings.HasPrefix(line, "##[error]") {
			upToError = recent
		}
	}
}

// shown makes a name from GitHub fit for one line of a note.
func shown(name string) string { return text.Line(secret.Mask(name), maxNameChars) }

func listed(names []string) string {
	list := fmt.Sprintf("%q", names[0])
	for _, name := range names[1:min(len(names), maxNamed)] {
		list += fmt.Sprintf(", %q", name)
	}
	if more := len(names) - maxNamed; more > 0 {
		list += fmt.Sprintf(" (+%d)", more)
	}
	return list
}

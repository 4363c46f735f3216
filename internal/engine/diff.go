package engine

import (
	"context"
	"slices"
	"strings"
	"sync"

	"spotter/internal/advisor"
	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/roster"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Diff is changes to a repository that are to be reviewed.
type Diff struct {
	Root    string
	Changes []session.Change
	Lang    text.Lang
	Task    string // what the user says that they are for. It can allow tests to go
	// Messages are those of the commits. They stand in for the task, but allow nothing: an agent may have written them.
	Messages string
	// ProjectFiles gives the roster and guidance in place of the work tree's own.
	ProjectFiles roster.ProjectFiles
	// Files, if set, is read in place of the work tree, whose ledger is then left alone.
	Files   DiffFiles
	NoModel bool // run the checks alone
	// Progress, if set, is told how many parts are done, of those of all advisors.
	Progress func(done, total int)
}

// DiffFiles is a project's files after a diff's changes.
type DiffFiles interface {
	finding.Files
	advisor.Toolbox
}

// diffReview is a diff under review.
type diffReview struct {
	Diff
	byPath    map[string]session.Change
	shown     []session.Change // as advisors get them
	lockFiles []string
	parts     func() advisor.Parts

	mu          sync.Mutex // guards done and total
	done, total int
}

// ReviewDiff runs the checks that a diff can decide, and has the advisors read
// it. Its findings join the work tree's.
func (e *Engine) ReviewDiff(ctx context.Context, diff Diff) (Report, error) {
	s, discard, err := e.temporarySession(diff.Root)
	if err != nil {
		return Report{}, err
	}
	defer discard()
	d := newDiffReview(diff)
	d.parts = sync.OnceValue(func() advisor.Parts { return advisor.Divide(d.task(), d.shown, s.settings.Advisors) })
	s.diff, s.projectFiles = d, diff.ProjectFiles
	problems := slices.Clone(s.settings.Problems)
	if s.ownLedger = diff.Files != nil; !s.ownLedger {
		problems = append(problems, s.joinLedger()...)
	}
	noModel := diff.NoModel || len(d.lockFiles) == len(d.shown)
	if err := s.reviewOnce(ctx, noModel, (*tx).checkDiff); err != nil {
		return Report{}, err
	}
	if err := s.update(func(t *tx) { t.ledger().MarkHeard() }); err != nil {
		return Report{}, err
	}
	status, err := s.Status()
	// An advisor does not repeat what is open, so what stands in the diff's files is part of its verdict.
	report := newReport(status, problems, noModel, func(f finding.Finding) bool {
		_, inDiff := d.byPath[f.Evidence.Path]
		return f.Delivery != finding.Inherited || inDiff && !noModel
	})
	s.addLines(report.Findings)
	for i := range report.Coverage.Unseen {
		if unseen := &report.Coverage.Unseen[i]; unseen.Waiting { // No further review is coming.
			unseen.Waiting, unseen.Cause = false, text.MissedNoVerdict
		}
	}
	report.LockFiles = d.lockFiles
	return report, err
}

func newDiffReview(diff Diff) *diffReview {
	d := &diffReview{Diff: diff, byPath: map[string]session.Change{}}
	for _, change := range diff.Changes {
		d.byPath[change.Path] = change
		switch {
		case source.IsLockFile(change.Path):
			d.lockFiles = append(d.lockFiles, change.Path)
			d.shown = append(d.shown, session.Change{Path: change.Path, Op: change.Op, Omitted: "a generated lock file", Ignored: true})
		case !isOnlyRenamed(change):
			d.shown = append(d.shown, change)
		}
	}
	return d
}

// isOnlyRenamed is true for a file's new name. The change to its old name says all.
func isOnlyRenamed(c session.Change) bool {
	return c.Op == session.Updated && c.Omitted == "" && c.Before == c.After
}

func (d *diffReview) task() string {
	if d.Task != "" {
		return d.Task
	} else if d.Messages == "" {
		return text.DiffTask.In(d.Lang)
	}
	return strings.Join([]string{text.DiffTask.In(d.Lang), text.DiffMessages.In(d.Lang), d.Messages}, "\n\n")
}

// joinLedger prepares the work tree's ledger. If that cannot be written, as in a
// read-only home, the review goes on without it and says so.
func (s *Session) joinLedger() (problems []text.Phrase) {
	l, err := s.lockLedger()
	if err == nil {
		err = store.Save(l.path, finding.Version, l.Stored)
		l.unlock()
	}
	if err != nil {
		s.ownLedger = true
		return []text.Phrase{text.LedgerUnwritable.With(err)}
	} else if l.damage != nil {
		return []text.Phrase{*l.damage}
	}
	return nil
}

func (t *tx) checkDiff() {
	d := t.diff
	t.st.Lang = text.Detect(d.Task, d.Lang)
	if mayAddCredentialFile(session.Event{Type: session.Tool, Changes: d.Changes}) {
		t.listCredentialFiles()
	}
	t.countChanges(d.shown, true)
	var paths []string
	for _, change := range d.Changes {
		paths = append(paths, change.Path)
	}
	if files := t.files(); files != nil { // With all paths, so that findings follow a renamed file.
		t.ledger().Recheck(files, paths)
	}
	for _, note := range check.Diff(d.Changes, check.Context{Lang: t.st.Lang, Off: ChecksOff(t.settings.Advisors), Brief: d.Task}) {
		t.raiseCheck(note)
	}
}

// addLines gives findings the lines at which they stand now. The ledger keeps none, since lines move.
func (s *Session) addLines(findings []finding.Finding) {
	files := s.files()
	for i, f := range findings {
		change, inDiff := s.diff.byPath[f.Evidence.Path]
		if !inDiff && f.Placed() && files != nil {
			change.After, _ = files.Text(f.Evidence.Path) // What cannot be read has no lines.
			change.Before = change.After
		}
		findings[i].Evidence.Line = finding.LineOf(f.Evidence.Quote, change.Before, change.After, check.TestOf(f.Note))
	}
}

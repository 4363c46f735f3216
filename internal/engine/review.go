package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/advisor"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

// outageAfter is how many failures in a row stop an advisor's checkpoints.
const outageAfter = 2

// errSkipped ends a review that is no longer wanted. Its evidence stays unread.
var errSkipped = errors.New("review skipped")

// round is one advisor's work on one requested review. Evidence that does not
// fit one request makes it several pages.
type round struct {
	*Session
	reviewer advisor.Reviewer
	number   int
	occasion advisor.Occasion
	end      int64 // the journal's length when it began
	changes  int   // how many changes that holds
	history  advisor.History
	part     []string // the files that it reads, if it is about one part of a diff
	found    bool
	allRead  bool // a verdict has come for all of it that fitted the budget
}

// review runs under the advisor's lease, and records how it went.
func (s *Session) review(ctx context.Context, reviewer advisor.Reviewer) error {
	r := &round{Session: s, reviewer: reviewer}
	due := false
	err := s.update(func(t *tx) {
		a := t.st.Reviews.record(reviewer.Slug)
		if due = a.due(); !due {
			return
		}
		r.number, r.occasion, r.end, r.history.Cursor = a.Wanted, t.st.Reviews.Occasion, t.st.Journal, a.From
		r.changes = t.st.Changes
		if damage := load(t, r.historyFile(), &r.history); damage != nil {
			r.history.Cursor = a.From
			t.tell(*damage)
		}
	})
	if err != nil || !due {
		return err
	}
	pages := 0
	failure := Contain(func() (err error) {
		pages, err = r.readAll(ctx)
		return err
	})
	if ctx.Err() != nil {
		return nil
	}
	return s.update(func(t *tx) { r.finish(t, pages, failure) })
}

func (r *round) historyFile() string {
	return filepath.Join(advisorsFolder, store.Key(r.reviewer.Slug)+".json")
}

func (r *round) readAll(ctx context.Context) (pages int, err error) {
	if r.diff != nil {
		return r.readParts(ctx)
	}
	err = r.history.Catch(r.journal(), r.end, r.settings.Advisors)
	lost := r.history.Backlog.LostEvidence
	if err == nil && lost > 0 {
		err = r.update(r.countLost)
	}
	for ; err == nil && !r.history.Backlog.Empty(); pages++ {
		r.Session = r.refreshed()
		err = r.readPage(ctx)
	}
	if r.allRead = err == nil; r.allRead && lost > 0 {
		err = text.EvidenceLost.With(lost)
	}
	return pages, err
}

// countLost keeps what the backlog had to drop from passing as reviewed later.
func (r *round) countLost(t *tx) {
	t.st.Coverage.lose(r.history.Backlog.LostFiles, text.MissedBudget)
	if r.history.Backlog.Damaged {
		t.st.Coverage.loseAll(text.MissedRecordLost)
	}
}

func (r *round) readPage(ctx context.Context) error {
	var task advisor.Task
	var refusal error
	if err := r.update(func(t *tx) { task, refusal = r.begin(t) }); err != nil || refusal != nil {
		return errors.Join(err, refusal)
	}
	reviewer, sent := r.reviewer, &recorder{Client: r.reviewer.Client}
	reviewer.Client = sent
	result, failure := reviewer.Review(ctx, &r.history, task)
	notes := r.prove(ctx, result)
	err := r.refreshed().update(func(t *tx) {
		a := t.st.Reviews.record(r.reviewer.Slug)
		a.Usage = a.Usage.Add(result.Usage)
		t.st.Effort.spend(r.reviewer.Route, result.Usage)
		if failure == nil {
			before := slices.Clone(t.ledger().Findings)
			r.enter(t, a, result, notes)
			t.keepSent(a.Name, sent.last, before)
		}
	})
	if err != nil || failure != nil {
		return errors.Join(failure, err)
	}
	// Saved after its findings, so that a crash repeats a review and never loses one.
	if r.diff == nil {
		if err := store.Save(r.path(r.historyFile()), formatVersion, r.history); err != nil {
			return err
		}
	}
	if result.CutOff && !r.found {
		return text.ReplyCutOff
	}
	return nil
}

// begin charges a page to the budgets and gathers its context, or says why it may not run.
func (r *round) begin(t *tx) (advisor.Task, error) {
	a, limits := t.st.Reviews.record(r.reviewer.Slug), t.settings.Advisors
	a.Paused = nil
	switch {
	case !t.watching():
		return advisor.Task{}, errSkipped
	case t.st.Reviews.usage().Spent() >= limits.MaxSessionTokens:
		a.Paused = new(text.TokensSpent.With(limits.MaxSessionTokens))
		return advisor.Task{}, *a.Paused
	case r.occasion == advisor.Checkpoint && (a.Failing >= outageAfter || a.Recent >= checkpointShare(limits.MaxReviewsPerMessage)):
		return advisor.Task{}, errSkipped
	case a.Recent >= limits.MaxReviewsPerMessage:
		a.Paused = new(text.ReviewsSpent.With(limits.MaxReviewsPerMessage))
		return advisor.Task{}, *a.Paused
	}
	a.Recent++
	t.recheck()
	task := advisor.Task{Occasion: r.occasion, Open: t.findingsToShow()}
	if r.diff != nil { // Only a reviewer that is shown a file can call its finding fixed.
		task.Open = finding.Where(t.ledger().Findings, func(f finding.Finding) bool {
			return f.Unsettled() && slices.Contains(r.part, f.Evidence.Path)
		})
	}
	task.Standing.Preferences = t.recall().Preferences
	if brief, confirmed := t.st.Clarify.BriefForReview(); brief != nil {
		task.Standing.Brief, task.Standing.Confirmed = brief.Text(t.st.Lang), confirmed
	}
	return task, nil
}

// findingsToShow returns the unsettled findings that an advisor may see cured:
// the session's own, and others' in the files that it has changed.
func (t *tx) findingsToShow() []finding.Finding {
	changed := t.recentFiles()
	return finding.Where(t.ledger().Findings, func(f finding.Finding) bool {
		return f.Unsettled() && (f.Delivery != finding.Inherited || slices.Contains(changed, f.Evidence.Path))
	})
}

// checkpointShare leaves a part of the budget for the end of the turn and its corrections.
func checkpointShare(reviews int) int { return reviews * 3 / 4 }

// prove looks for each note's quote. It can search the workspace, so it runs outside the lock.
func (r *round) prove(ctx context.Context, result advisor.Result) (notes []finding.Finding) {
	if len(result.Notes) == 0 {
		return nil
	}
	sources := result.Sources
	sources.Files = r.files()
	tree := r.tree()
	for i, path := range sources.Changed {
		sources.Changed[i] = tree.fromRoot(path)
	}
	for _, f := range result.Shown { // A repeated quote is then found where it was before.
		sources.Changed = append(sources.Changed, f.Evidence.Path)
	}
	// What the agent has removed since the review began is stale, not invented.
	// If that cannot be read, the note is dropped all the same.
	if t, err := r.view(); err == nil {
		_, _ = r.journal().Read(r.end, t.st.Journal, func(e advisor.Entry) { sources.Content += advisor.Marked(e.Text, "-") })
	}
	for _, note := range result.Notes {
		note.Evidence.Path = tree.fromRoot(note.Evidence.Path)
		f := finding.Finding{Note: note, Review: r.number, Changes: r.changes}
		f.Evidence, f.Proof = sources.Prove(ctx, note.Evidence)
		notes = append(notes, f)
	}
	return notes
}

// enter puts a page's verdict in the ledger.
func (r *round) enter(t *tx, a *record, result advisor.Result, notes []finding.Finding) {
	if result.Restart != "" {
		t.log("history-reset", fields{"advisor": a.Name, "why": result.Restart})
	}
	t.log("verdict", fields{"advisor": a.Name, "notes": append([]finding.Note{}, result.Notes...), "toolRounds": result.ToolRounds, "raw": secret.Head(result.Raw, 500), "usage": result.Usage})
	for _, note := range notes {
		if note.Proof == finding.Invented {
			a.Dropped++
			t.st.Coverage.drop(note.Note)
			t.log("unfounded", fields{"advisor": a.Name, "note": text.Head(note.Text, 200)})
			continue
		}
		r.found = t.raise(note) || r.found
	}
	if !t.watching() && t.settings.AdvisorsErr == nil {
		t.ledger().Withhold()
	}
	if len(result.Fixed) > 0 {
		t.recheck()
		confirmation := finding.Confirmation{Advisor: a.Name, IDs: result.Fixed, Shown: result.Shown, Review: r.number, Changes: r.changes}
		for _, f := range t.ledger().Confirm(confirmation) {
			t.logState(f)
		}
	}
}

func (r *round) finish(t *tx, pages int, failure error) {
	a := t.st.Reviews.record(r.reviewer.Slug)
	a.Done = max(a.Done, r.number)
	switch {
	case errors.Is(failure, errSkipped), pages == 0 && failure == nil:
	case failure != nil:
		t.notReviewed(a, failure)
	case r.found:
		a.Outcome, a.Cause, a.Failing = Findings, nil, 0
		a.Counts.Findings++
	default:
		a.Outcome, a.Cause, a.Failing = Clean, nil, 0
		a.Counts.Clean++
	}
	if r.allRead {
		t.st.Coverage.read(r.changes)
	}
	t.dropEndedNotices()
	t.completeReceipt()
}

// notReviewed records a failure, and tells the user once for each kind of cause.
func (t *tx) notReviewed(a *record, failure error) {
	cause := safe(explain(failure))
	a.Outcome, a.Cause = NotReviewed, &cause
	a.Failing++
	unreadable := []error{text.ReplyUnreadable, text.ReplyCutOff, text.ReplyOnlyTools}
	if slices.ContainsFunc(unreadable, func(err error) bool { return errors.Is(failure, err) }) {
		a.Counts.Unreadable++
	} else {
		a.Counts.Failed++
	}
	t.log("error", fields{"advisor": a.Name, "error": cause.EN})
	kind := cause.EN
	if provider := new(model.Error); errors.As(failure, &provider) {
		kind = a.Route.Provider + " " + string(provider.Code) // Its message may change with every request.
	}
	a.Failure = store.Key("not reviewed " + kind)
	t.tellOnce("not reviewed "+kind, Notice{Phrase: text.NotReviewed.With(a.Name, cause), About: aboutReview})
}

// explain puts a provider's code for a failure into words.
func explain(failure error) text.Phrase {
	provider, ok := errors.AsType[*model.Error](failure)
	if !ok {
		return text.Of(failure)
	}
	detail := provider.Message
	if provider.Status != 0 {
		detail = fmt.Sprintf("HTTP %d, %s", provider.Status, detail)
	}
	whole, worded := text.Of(failure), text.ProviderSaid.With(text.ProviderFailure(string(provider.Code)), detail)
	return text.Phrase{
		EN: strings.Replace(whole.EN, provider.Error(), worded.EN, 1),
		ZH: strings.Replace(whole.ZH, provider.Error(), worded.ZH, 1),
	}
}

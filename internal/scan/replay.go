package scan

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"spotter/internal/check"
	"spotter/internal/clarify"
	"spotter/internal/clarify/judge"
	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/guard"
	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	maxQuoteChars = 300
	// maxAnswerChars is how much of the agent's answer a yes can agree to.
	maxAnswerChars = 2000
)

// result is what one file held, from Options.Since on. It shares no memory with the file's rows.
type result struct {
	place         Place
	events, calls int
	from, to      time.Time
	catches       []Catch
	statements    []statement
	empty         bool  // it holds no conversation
	err           error // why not all of it was read
}

// replay follows one session, as the engine would have with no model.
type replay struct {
	result
	ctx     context.Context
	options Options
	log     *transcript.Log

	clarify   clarify.State
	checks    check.Tracker
	checksOff []string
	open      []finding.Note
	caught    map[string]int // by the key of an open note, its place in catches
	guard     guard.Guard
	answer    string
	last      transcript.Entry
	unheard   []request // by the guard
}

// request is a message of the user's, and the answer that came before it.
type request struct {
	message, answer string
	isYes           bool
}

func replayFile(ctx context.Context, file File, o Options) result {
	r := &replay{ctx: ctx, options: o, checksOff: engine.ChecksOff(o.Settings), caught: map[string]int{}}
	r.place.File, r.log = file.Path, transcript.NewLog(file.Path, r.take)
	r.err = engine.Contain(func() error { return r.readFile(file) })
	noSession := errors.Is(r.err, text.NoSession) || errors.Is(r.err, text.NotTranscript)
	r.empty = noSession || file.Doubtful && r.err != nil && r.last.Type == ""
	if gap := r.log.Gap(); r.err == nil && gap != nil {
		r.err = *gap
	}
	for i := range r.catches {
		r.catches[i].Host = r.place.Host
	}
	for i := range r.statements {
		r.statements[i].Host = r.place.Host
	}
	return r.result
}

func (r *replay) readFile(listed File) error {
	if listed.err != nil {
		return listed.err
	} else if listed.content != nil {
		return r.read(listed.content)
	}
	if info, err := os.Stat(r.place.File); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return text.FileNotPlain.With(r.place.File) // Opening a pipe could wait for ever.
	}
	file, err := os.Open(r.place.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.read(file)
}

func (r *replay) read(file io.Reader) (err error) {
	r.place.Host, err = registry.ReadSession(cancellable{r.ctx, file}, r.log)
	if r.place.Host == "plain" && r.last.Type == session.Assistant { // That format may leave the last end out.
		r.take(transcript.Entry{Event: session.Event{Type: session.End}})
	}
	return err
}

type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

func (r *replay) take(e transcript.Entry) {
	if r.guard.Memory == nil {
		r.place.Project, r.place.Session = shown(r.log.Folder), shown(r.log.ID)
		r.guard = guard.ForSaved(r.options.Settings.Guard, cmp.Or(r.log.Folder, "/project"), new(guard.Memory))
	}
	if e.Type == session.End && r.last.Type == session.Assistant { // The answer is what a reader looks for.
		e.Time, e.Line = r.last.Time, r.last.Line
	}
	r.last = e
	r.count(e)
	switch e.Type {
	case session.User:
		r.noteRequest(e.Text)
		r.hearRule(e)
	case session.Assistant:
		r.answer = text.Tail(e.Text, maxAnswerChars)
	case session.End:
		if r.log.Child { // A subagent answers its parent, whose own answer is checked.
			return
		}
	case session.Tool:
		if r.clarify.Replay(e.Event) {
			return
		}
		e.Call = e.Parsed()
		e.Changes = e.StatedChanges()
		r.meetGuard(e)
	}
	r.check(e)
}

// wanted reports whether an event is recent enough. The earlier ones are still followed, for their evidence.
func (r *replay) wanted(e transcript.Entry) bool {
	return e.Time.IsZero() || !e.Time.Before(r.options.Since)
}

func (r *replay) count(e transcript.Entry) {
	if !r.wanted(e) {
		return
	}
	r.events++
	r.from, r.to = earlier(r.from, e.Time), later(r.to, e.Time)
	if e.Type == session.Tool && e.Job != session.JobEnded {
		r.calls++
	}
}

func (r *replay) placeOf(e transcript.Entry) Place {
	place := r.place
	place.Time, place.Line = e.Time, e.Line
	return place
}

// noteRequest puts off the guard's hearing of a message, whose masking is dear, until a call needs it.
func (r *replay) noteRequest(message string) {
	isYes := judge.Affirms(message)
	if !isYes {
		r.unheard = nil
	}
	r.unheard = append(r.unheard, request{message, r.answer, isYes})
}

func (r *replay) meetGuard(e transcript.Entry) {
	if e.Job == session.JobEnded || e.Class() == session.Read {
		return
	}
	if e.Command() != "" {
		r.guard.Evidence = r.checks.Summary()
	}
	// The user's words can only lift a hold.
	unasked := r.guard
	if unasked.Memory = new(guard.Memory); len(unasked.Inspect(r.ctx, e.Call)) == 0 {
		return
	}
	for _, heard := range r.unheard {
		r.guard.Memory.Hear(heard.message, heard.isYes, heard.answer)
	}
	r.unheard = nil
	holds := r.guard.Memory.Unapproved(r.guard.Inspect(r.ctx, e.Call))
	r.guard.Memory.Approve(holds) // The guard asks once.
	if !r.wanted(e) {
		return
	}
	for _, hold := range holds {
		r.catches = append(r.catches, Catch{
			Source: "guard:" + string(hold.Part), Severity: Held, Note: hold.Stake.In(r.options.Lang),
			Quote: shown(quoteOf(e.Call)), Place: r.placeOf(e), call: strings.Clone(e.ID),
		})
	}
}

// quoteOf returns a call as its user would know it.
func quoteOf(call session.Call) string {
	if call.Command() == "" {
		targets, _ := call.Targets()
		return call.Name + " " + strings.Join(targets, " ")
	}
	return call.Command()
}

func (r *replay) check(e transcript.Entry) {
	context := check.Context{Lang: r.options.Lang, Off: r.checksOff, Saved: true, Open: func() []finding.Note { return r.open }}
	if brief := r.clarify.Brief; brief != nil {
		context.BriefID, context.Brief = brief.ID(), brief.Requirements
		context.Paths, context.Commands = brief.Paths, brief.Commands
	}
	outcome := r.checks.Observe(e.Event, context)
	for _, key := range slices.Concat(outcome.Settled, outcome.Lapsed) {
		if i, ok := r.caught[key]; ok {
			r.catches[i].Mended = slices.Contains(outcome.Settled, key)
		}
		delete(r.caught, key)
		r.open = slices.DeleteFunc(r.open, func(n finding.Note) bool { return n.Key == key })
	}
	for _, note := range outcome.Notes {
		if r.open = append(r.open, note); !r.wanted(e) {
			continue
		}
		r.caught[note.Key] = len(r.catches)
		r.catches = append(r.catches, Catch{
			Source: note.Source, Severity: string(note.Severity), Note: strings.Clone(note.Text),
			Quote: shown(note.Evidence.Quote), Path: shown(note.Evidence.Path), Place: r.placeOf(e), call: strings.Clone(e.ID),
		})
	}
}

// shown returns a masked line, in memory of its own.
func shown(s string) string {
	return strings.Clone(text.Line(secret.Head(s, 2*maxQuoteChars), maxQuoteChars))
}

func problem(file string, cause error, lang text.Lang) Problem {
	said := text.Of(cause).In(lang)
	if !strings.Contains(said, file) {
		said = file + ": " + said
	}
	return Problem{file, secret.Mask(said)}
}

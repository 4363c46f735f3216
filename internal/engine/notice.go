package engine

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxNotices    = 40
	maxTold       = 200
	maxNoticeText = 1500
)

// tell tells the user something, once in a session.
func (t *tx) tell(what text.Phrase) { t.tellOnce(what.EN, Notice{Phrase: what}) }

// announce shows the user a finding that the agent will not act on by itself.
func (t *tx) announce(findings ...finding.Finding) {
	for _, f := range findings {
		t.tellOnce("finding "+f.ID, Notice{Phrase: text.OpenFinding.With(f.ID, f.Summary(maxNoticeText)), Finding: f.ID})
	}
}

func (v *snapshot) hasTold(key string) bool { return slices.Contains(v.st.Told, store.Key(key)) }

func (t *tx) tellOnce(key string, notice Notice) {
	if t.hasTold(key) {
		return
	}
	notice.Phrase, notice.Time = safe(notice.Phrase), time.Now().UTC()
	t.st.Told = last(append(t.st.Told, store.Key(key)), maxTold)
	t.st.Notices = last(append(t.st.Notices, notice), maxNotices)
}

// safe makes a phrase that may quote a provider or a file fit to store and show.
func safe(p text.Phrase) text.Phrase {
	return p.Map(func(s string) string { return secret.Head(s, maxNoticeText) }).Map(text.Plain)
}

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }

// Notices takes what the user has yet to be told, in their language.
func (s *Session) Notices() (notices []string) {
	// On a failure the notices stay for the next call, and the host reports the
	// same failure from the call that it has just made.
	var peek struct{ Notices []struct{ Taken bool } } // Every hook asks, so it decodes no more.
	err := store.Load(s.path(stateFile), formatVersion, &peek)
	if err != nil || !slices.Contains(peek.Notices, struct{ Taken bool }{false}) {
		return nil
	}
	err = s.update(func(t *tx) {
		for i := range t.st.Notices {
			if n := &t.st.Notices[i]; !n.Taken {
				n.Taken = true
				notices = append(notices, n.In(t.st.Lang))
			}
		}
	})
	if err != nil {
		return nil
	}
	return notices
}

// fields is the particulars of a record in the debug log. Its texts are masked already.
type fields map[string]any

// log appends a record to the debug log, if the user keeps one.
func (t *tx) log(event string, record fields) {
	path := t.settings.Advisors.DebugLog
	if path == "" {
		return
	}
	record["time"], record["event"], record["session"] = time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), event, t.info.ID
	if err := appendLine(path, record); err != nil {
		t.tell(text.LogFailed.With(err))
	}
}

func appendLine(path string, record fields) error {
	line, err := json.Marshal(record)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

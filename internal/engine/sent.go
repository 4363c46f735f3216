package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	// sentFolder is beside the ledger, with a file for each finding of an advisor's.
	sentFolder = "sent"
	maxSent    = 100
)

// Sent is the request that an advisor answered with a finding.
type Sent struct {
	Advisor string        `json:"advisor"`
	Time    time.Time     `json:"time"`
	Raised  time.Time     `json:"raised"` // the finding's, since a ledger that is started afresh uses its numbers again
	Request model.Request `json:"request"`
}

// recorder keeps the last request as the provider's client got it, after all masking.
type recorder struct {
	model.Client
	last model.Request
}

func (r *recorder) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	r.last = request
	return r.Client.Complete(ctx, request)
}

func (s *Session) sentPath(id string) string {
	return filepath.Join(filepath.Dir(s.ledgerPath()), sentFolder, store.Key(id)+".json")
}

// keepSent saves a request for each finding that its answer raised or worded anew.
func (t *tx) keepSent(advisor string, request model.Request, before []finding.Finding) {
	wording := make(map[string]string, len(before))
	for _, f := range before {
		wording[f.ID] = f.Text
	}
	for _, f := range t.ledger().Findings {
		if wording[f.ID] == f.Text {
			continue
		}
		// It is no reason to lose the finding, and whoever asks for it is told that there is none.
		_ = store.Save(t.sentPath(f.ID), formatVersion, Sent{advisor, time.Now().UTC(), f.Raised, request})
		pruneSent(filepath.Dir(t.ledgerPath()))
	}
}

// pruneSent keeps a work tree's latest requests, for no longer than a session is kept.
func pruneSent(project string) {
	folder := filepath.Join(project, sentFolder)
	entries, _ := os.ReadDir(folder) // What cannot be removed now is removed next time.
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		if i >= maxSent || time.Since(file.ModTime()) > retention {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}

// Sent returns what the advisor had been sent when it wrote a finding of the work tree.
func (s *Session) Sent(id string) (sent Sent, _ error) {
	var ledger finding.Stored
	if err := store.Load(s.ledgerPath(), finding.Version, &ledger); err != nil {
		return sent, err
	}
	f := ledger.Find(id)
	if f == nil {
		return sent, text.NoSuchFinding.With(text.Line(id, 40))
	} else if f.FromCheck() {
		return sent, text.SentNothing.With(id)
	}
	if err := store.Load(s.sentPath(id), formatVersion, &sent); err != nil {
		return Sent{}, err
	}
	if sent.Advisor == "" || !sent.Raised.Equal(f.Raised) {
		return Sent{}, text.SentNotKept.With(id, maxSent)
	}
	return sent, nil
}

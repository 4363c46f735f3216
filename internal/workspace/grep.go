package workspace

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"spotter/internal/secret"
)

const (
	longestPattern = 1000
	searchTimeout  = 10 * time.Second
	matchWidth     = 200 // characters of a matching line
	mostLocated    = 20
)

// Match is one line that a search found, masked and cut around the match.
type Match struct {
	Path string
	Line int
	Text string
}

// Found is the result of a search, in order of path and line.
type Found struct {
	Matches []Match
	More    bool // there are matches beyond the limit
	missed  gaps
}

// Grep searches a folder or a file for the first lines, up to limit, that match
// pattern in any letter case. It searches masked text, so that no series of
// patterns can spell out a secret.
func (w *Workspace) Grep(ctx context.Context, pattern, path string, limit int) (Found, error) {
	if len(pattern) > longestPattern {
		return Found{}, fmt.Errorf("the pattern is longer than %d bytes", longestPattern)
	}
	q, err := newQuery("(?i)"+pattern, limit, limit+1)
	if err != nil {
		return Found{}, fmt.Errorf("%s (the syntax is RE2: no look-around or back-references)", secret.Mask(err.Error()))
	}
	start, folder, err := w.visible(path)
	if err != nil {
		return Found{}, err
	}
	bounded, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	if folder {
		names, missed := w.list(bounded, start, func(string) bool { return true })
		return w.search(bounded, q, names, missed), ctx.Err()
	}
	if _, err := w.text(start, largestFile); err != nil {
		return Found{}, refusal(path, err)
	}
	return w.search(bounded, q, []string{start}, gaps{}), ctx.Err()
}

// Locate returns up to 20 files whose masked text holds a one-line literal.
func (w *Workspace) Locate(ctx context.Context, literal string) []string {
	q, err := newQuery(regexp.QuoteMeta(literal), mostLocated, 1)
	if err != nil || literal == "" {
		return nil // No file's decoded text holds invalid UTF-8.
	}
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	names, _ := w.list(ctx, ".", func(string) bool { return true })
	var files []string
	for _, match := range w.search(ctx, q, names, gaps{}).Matches {
		files = append(files, match.Path)
	}
	return files
}

// search reads files side by side. They are taken in order, so once enough has
// been found, every file that could hold an earlier match has been taken too.
func (w *Workspace) search(ctx context.Context, q *query, names []string, missed gaps) Found {
	matches, failures := make([][]Match, len(names)), make([]error, len(names))
	var total atomic.Int64
	w.readInParallel(len(names), func() bool { return total.Load() <= int64(q.limit) && ctx.Err() == nil }, func(r *reader, i int) {
		var data []byte
		if data, failures[i] = r.read(names[i]); failures[i] == nil {
			matches[i] = q.file(ctx, names[i], data)
			total.Add(int64(len(matches[i])))
		}
	})
	found := Found{missed: missed}
	for i := 0; i < len(names) && !found.More; i++ {
		found.missed.count(failures[i])
		found.Matches = append(found.Matches, matches[i]...)
		found.More = len(found.Matches) > q.limit
	}
	found.Matches = found.Matches[:min(len(found.Matches), q.limit)]
	found.missed.stopped = missed.stopped || ctx.Err() != nil
	return found
}

func (g *gaps) count(err error) {
	switch {
	case err == nil, errors.Is(err, errBinary):
	case errors.Is(err, errCredential), errors.Is(err, errEncrypted):
		g.credential++
	case errors.Is(err, errTooLarge):
		g.large++
	default:
		g.unreadable++
	}
}

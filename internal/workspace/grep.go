package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync/atomic"
	"time"

	"spotter/internal/secret"
	"spotter/internal/text"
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

type query struct {
	pattern        *regexp.Regexp
	sieve          *sieve
	limit, perFile int
}

func newQuery(pattern string, limit, perFile int) (*query, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	compiled, err := regexp.Compile(pattern)
	return &query{compiled, newSieve(parsed), limit, perFile}, err
}

// search reads files side by side. They are taken in order, so once enough has
// been found, every file that could hold an earlier match has been taken too.
func (w *Workspace) search(ctx context.Context, q *query, names []string, missed gaps) Found {
	matches, failures := make([][]Match, len(names)), make([]error, len(names))
	var total atomic.Int64
	inParallel(len(names), func(next func() (int, bool)) {
		r := reader{Workspace: w}
		defer r.close()
		for total.Load() <= int64(q.limit) && ctx.Err() == nil {
			i, ok := next()
			if !ok {
				return
			}
			var data []byte
			if data, failures[i] = r.read(names[i]); failures[i] == nil {
				matches[i] = q.file(ctx, names[i], data)
				total.Add(int64(len(matches[i])))
			}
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
	case errors.Is(err, errCredential):
		g.credential++
	case errors.Is(err, errTooLarge):
		g.large++
	default:
		g.unreadable++
	}
}

// reader reads many files for one goroutine. It keeps the last folder open,
// since a confined open costs a system call for each part of the path.
type reader struct {
	*Workspace
	dir    string
	folder *os.Root
	buffer []byte
}

// read returns bytes that are valid until the next read.
func (r *reader) read(name string) (data []byte, err error) {
	if secret.CredentialFile(name) {
		return nil, errCredential
	}
	folder, err := r.open(name)
	if err != nil {
		return nil, err
	}
	r.buffer, err = readText(folder, path.Base(name), largestFile, r.buffer)
	return r.buffer, err
}

// open returns the folder that holds a file.
func (r *reader) open(name string) (*os.Root, error) {
	dir := path.Dir(name)
	if r.folder != nil && dir == r.dir {
		return r.folder, nil
	}
	r.close()
	root, err := os.OpenRoot(r.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	r.dir = dir
	r.folder, err = root.OpenRoot(dir)
	return r.folder, err
}

func (r *reader) close() {
	if r.folder != nil {
		r.folder.Close()
		r.folder = nil
	}
}

// file returns the matching lines of one file. Only the sieve sees its bytes in
// the clear, and passes every file whose masked text could match.
func (q *query) file(ctx context.Context, name string, data []byte) []Match {
	if !utf16(data) && find(q.sieve, data, 0) < 0 {
		return nil
	}
	content := secret.Mask(text.Decode(data))
	var matches []Match
	number, counted := 1, 0
	for from := 0; len(matches) < q.perFile && ctx.Err() == nil; {
		hit := find(q.sieve, content, from)
		if hit < 0 {
			break
		}
		start := from + strings.LastIndexByte(content[from:hit], '\n') + 1
		line, _, _ := strings.Cut(content[start:], "\n")
		from = start + len(line) + 1
		if column, ok := q.line(ctx, line); ok {
			number += strings.Count(content[counted:start], "\n")
			counted = start
			matches = append(matches, Match{name, number, excerpt(line, column)})
		}
	}
	return matches
}

// line returns where a line's first match starts.
func (q *query) line(ctx context.Context, line string) (column int, ok bool) {
	var place []int
	if len(line) > 16<<10 { // A large pattern on a minified file can take minutes.
		place = q.pattern.FindReaderIndex(interruptible{ctx, strings.NewReader(line)})
	} else {
		place = q.pattern.FindStringIndex(line)
	}
	if place == nil || ctx.Err() != nil {
		return 0, false
	}
	return place[0], true
}

type interruptible struct {
	ctx  context.Context
	text io.RuneReader
}

func (r interruptible) ReadRune() (rune, int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return r.text.ReadRune()
}

// excerpt returns a copy of the part of a line around column.
func excerpt(line string, column int) string {
	if len(text.Head(line, matchWidth)) == len(line) {
		return strings.Clone(line)
	}
	lead := text.Tail(line[:column], matchWidth/4)
	rest := line[column-len(lead):]
	part := text.Head(rest, matchWidth)
	if len(part) < len(rest) {
		part += "…"
	}
	if len(rest) < len(line) {
		part = "…" + part
	}
	return part
}

package workspace

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"regexp/syntax"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// query is a pattern, and how many of its matches are wanted.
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

// file returns the matching lines of one file. Only the sieve sees its bytes in
// the clear. It passes every line whose masked text could match, and only those
// lines are masked, with the ones around them that they depend on.
func (q *query) file(ctx context.Context, name string, data []byte) (matches []Match) {
	if utf16(data) {
		data = []byte(text.Decode(data))
	}
	hit := find(q.sieve, data, 0)
	if hit < 0 {
		return nil
	}
	before, after := secret.Reach(data)
	for number, counted := 1, 0; hit >= 0 && len(matches) < q.perFile && ctx.Err() == nil; {
		start, end := bytes.LastIndexByte(data[:max(0, hit-before)], '\n')+1, hit
		for hit >= 0 && hit-before < end {
			end = nextLine(data, hit+after)
			hit = find(q.sieve, data, end)
		}
		number += bytes.Count(data[counted:start], []byte("\n"))
		counted = start
		matches = q.lines(ctx, matches, Match{name, number, secret.Mask(text.Decode(data[start:end]))})
	}
	return matches
}

// nextLine returns where the line after the one at offset i starts.
func nextLine(data []byte, i int) int {
	if n := bytes.IndexByte(data[min(i, len(data)):], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(data)
}

// lines appends the matching lines of a masked passage.
func (q *query) lines(ctx context.Context, matches []Match, passage Match) []Match {
	content, number, counted := passage.Text, passage.Line, 0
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
			matches = append(matches, Match{passage.Path, number, excerpt(line, column)})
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

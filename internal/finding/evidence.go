package finding

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// Proof says where code found a note's quote.
type Proof string

const (
	Unquoted     Proof = ""           // the note gave no quote
	InFile       Proof = "file"       // in the file that the evidence names
	InTranscript Proof = "transcript" // in what the agent said, ran or removed
	Gone         Proof = "gone"       // it was in a file, and no longer is
	Invented     Proof = "invented"   // nowhere
)

// Files is the workspace, as far as evidence needs it.
type Files interface {
	Text(path string) (string, error)
	Locate(ctx context.Context, literal string) []string
}

// Sources is where the quotes of one review can come from.
type Sources struct {
	Files      Files  // nil for a saved session, whose files may have moved on
	Transcript string // all that the reviewer was shown
	Content    string // what has been in the files
	// The lines of this review's own diffs. A deletion is evidence, though no file has it.
	Added, Deleted string
	Said           string   // the part of the transcript that is no diff
	Changed        []string // the files that the agent changed, the latest first
}

// shortestQuote is the length below which a quote is found anywhere.
const shortestQuote = 3

// Prove looks for the evidence's quote. It returns the evidence with its path
// filled in, if the quote was found in a file that the note did not name.
func (s Sources) Prove(ctx context.Context, e Evidence) (Evidence, Proof) {
	e.Quote = unwrap(e.Quote)
	if text.Len(strings.Trim(squeeze(e.Quote), ".…")) < shortestQuote {
		return Evidence{Path: e.Path}, Unquoted
	}
	shown := holds(s.Transcript, e.Quote)
	if s.Files == nil {
		return e, either(shown, InTranscript, Invented)
	}
	e.Path = withoutLine(e.Path)
	content, err := s.Files.Text(e.Path)
	if err == nil && holdsMasked(content, e.Quote) {
		return e, InFile
	}
	if holds(s.Deleted, e.Quote) && !holds(s.Added, e.Quote) {
		return e, InTranscript
	}
	wasContent := holds(s.Content, e.Quote)
	if err != nil && (wasContent || !shown) {
		if path, ok := s.locate(ctx, e.Quote); ok {
			return Evidence{Path: path, Quote: e.Quote}, InFile
		}
	}
	aboutAFile := err == nil || errors.Is(err, fs.ErrNotExist)
	if e.Path == "" {
		aboutAFile = !holds(s.Said, e.Quote)
	}
	if wasContent && aboutAFile {
		return e, Gone
	}
	return e, either(shown, InTranscript, Invented)
}

// locate looks in the agent's own files first, since others can hold the same line.
func (s Sources) locate(ctx context.Context, quote string) (string, bool) {
	has := func(path string) bool {
		content, err := s.Files.Text(path)
		return err == nil && holdsMasked(content, quote)
	}
	if i := slices.IndexFunc(s.Changed, has); i >= 0 {
		return s.Changed[i], true
	}
	longest := slices.MaxFunc(bareLines(quote), func(a, b string) int { return len(a) - len(b) })
	others := s.Files.Locate(ctx, strings.TrimSpace(longest))
	if i := slices.IndexFunc(others, has); i >= 0 {
		return others[i], true
	}
	return "", false
}

// vanished reports whether a quote that was in its file has left it. A file
// that cannot be read just now proves nothing.
func vanished(files Files, e Evidence) bool {
	content, err := files.Text(e.Path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && !holdsMasked(content, e.Quote)
}

func either(ok bool, yes, no Proof) Proof {
	if ok {
		return yes
	}
	return no
}

// holdsMasked allows for the reviewer having seen the file with its secrets masked.
func holdsMasked(content, quote string) bool {
	return holds(content, quote) || holds(secret.Mask(content), quote)
}

// holds reports whether source has the quote, white space and diff marks
// aside. An ellipsis in the quote stands for any text.
func holds(source, quote string) bool {
	rest := squeeze(source)
	for part := range strings.SplitSeq(strings.ReplaceAll(squeeze(quote), "…", "..."), "...") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return true
}

func squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.Join(bareLines(s), ""))
}

// bareLines splits text into lines without the marks that a review puts before
// them: line numbers, diff signs and quoting.
func bareLines(s string) []string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if rest, numbered := strings.CutPrefix(strings.TrimLeft(line, "0123456789"), "\t"); numbered {
			line = rest
		}
		lines[i] = strings.TrimLeft(line, "+-> \t")
	}
	return lines
}

// unwrap removes the backticks or ellipses that models put around a quote.
func unwrap(quote string) string {
	quote = strings.Trim(strings.TrimSpace(quote), "`…")
	return strings.TrimSuffix(strings.TrimPrefix(quote, "..."), "...")
}

// withoutLine turns "a.go:12" and "./a.go" into "a.go".
func withoutLine(path string) string {
	if i := strings.IndexByte(path, ':'); i > 1 && strings.Trim(path[i:], ":0123456789-") == "" {
		path = path[:i]
	}
	return strings.TrimPrefix(path, "./")
}

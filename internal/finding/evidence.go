package finding

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"spotter/internal/secret"
)

// Proof says where code found a note's quote.
type Proof string

const (
	Unquoted     Proof = ""           // the note gave no quote
	InFile       Proof = "file"       // in the file that the evidence names
	Gone         Proof = "gone"       // it was in a file, and no longer is
	Removed      Proof = "removed"    // among what the agent deleted from the file
	Restored     Proof = "restored"   // it was deleted, and is back
	InTranscript Proof = "transcript" // in what the agent said or ran
	Invented     Proof = "invented"   // nowhere
)

// Files is the work tree, as far as evidence needs it.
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

// Prove looks for the evidence's quote. It returns the evidence with a small
// misquote corrected, and with the path of the file in which the quote was found.
func (s Sources) Prove(ctx context.Context, e Evidence) (Evidence, Proof) {
	e = Evidence{Path: withoutLine(e.Path), Quote: unwrap(e.Quote)}
	if tooShort(e.Quote) {
		return Evidence{Path: s.existing(e.Path)}, Unquoted
	}
	if proven, proof := s.proveExactly(ctx, e); proof != Invented {
		return proven, proof
	}
	for _, source := range []string{s.maskedText(e.Path), s.Transcript} {
		if quote, ok := corrected(source, e.Quote); ok {
			return s.proveExactly(ctx, Evidence{Path: e.Path, Quote: quote})
		}
	}
	return e, Invented
}

// existing returns path, or "" if there is no such file for a finding to be about.
func (s Sources) existing(path string) string {
	if s.Files == nil || path == "" {
		return path
	}
	if _, err := s.Files.Text(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return path
}

func (s Sources) maskedText(path string) string {
	if s.Files == nil {
		return ""
	}
	content, _ := s.Files.Text(path) // What cannot be read holds no quote.
	return secret.Mask(content)
}

func (s Sources) proveExactly(ctx context.Context, e Evidence) (Evidence, Proof) {
	shown := holds(s.Transcript, e.Quote)
	if s.Files == nil {
		return e, either(shown, InTranscript, Invented)
	}
	files := newContents(s.Files)
	present, err := files.holds(e.Path, e.Quote)
	if present {
		return e, InFile
	}
	aboutAFile := e.Path != "" && (err == nil || errors.Is(err, fs.ErrNotExist))
	if holds(s.Deleted, e.Quote) && !holds(s.Added, e.Quote) {
		return e, either(aboutAFile, Removed, InTranscript)
	}
	wasContent := holds(s.Content, e.Quote)
	if err != nil && (wasContent || !shown) {
		if path, ok := s.locate(ctx, files, e.Quote); ok {
			return Evidence{Path: path, Quote: e.Quote}, InFile
		}
	}
	if e.Path == "" {
		aboutAFile = !holds(s.Said, e.Quote)
	}
	if wasContent && aboutAFile {
		return e, Gone
	}
	return e, either(shown, InTranscript, Invented)
}

// locate looks in the agent's own files first, since others can hold the same line.
func (s Sources) locate(ctx context.Context, files *contents, quote string) (string, bool) {
	if path, ok := files.firstWith(s.Changed, quote); ok {
		return path, true
	}
	longest := slices.MaxFunc(bareLines(quote), func(a, b string) int { return len(a) - len(b) })
	return files.firstWith(s.Files.Locate(ctx, strings.TrimSpace(longest)), quote)
}

// ProofOfCheck says how a check's evidence stands to its file, so that the
// ledger can follow what anyone does to that file later. files may be nil.
func ProofOfCheck(files Files, e Evidence) Proof {
	if files == nil || e.Path == "" || tooShort(e.Quote) {
		return InTranscript
	}
	present, err := newContents(files).holds(e.Path, e.Quote)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return InTranscript
	}
	return either(present, InFile, Removed)
}

func either(ok bool, yes, no Proof) Proof {
	if ok {
		return yes
	}
	return no
}

// withoutLine turns "a.go:12" and "./a.go" into "a.go".
func withoutLine(path string) string {
	if i := strings.IndexByte(path, ':'); i > 1 && strings.Trim(path[i:], ":0123456789-") == "" {
		path = path[:i]
	}
	return strings.TrimPrefix(path, "./")
}

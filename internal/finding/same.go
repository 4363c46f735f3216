package finding

import (
	"maps"
	"strings"
	"unicode"

	"spotter/internal/text"
)

const (
	// Shares of their words that two notes must have in common to be one point.
	alikeAnywhere = 0.7
	alikeInPlace  = 0.4
)

// absorbs reports whether a new note is this finding again.
func (f Finding) absorbs(note Finding) bool {
	switch {
	case f.State == Dismissed:
		return f.covers(note)
	case note.FromCheck() && !f.Unsettled():
		return false // A check is not guessing: when it fires again, the fault is a new one.
	case f.State == Changed && !f.FromCheck() && !note.FromCheck():
		reworded := f.Evidence.Path == note.Evidence.Path && alike(f, note)
		return reworded || same(f, note)
	}
	return same(f, note)
}

// covers reports whether dismissing this finding dismisses another: one that makes
// the same point, and is no graver.
func (f Finding) covers(other Finding) bool {
	switch {
	case other.Severity.Rank() > f.Severity.Rank():
		return false
	case f.FromCheck() && other.FromCheck() && f.Evidence.Path == "":
		// Such a key can name a whole kind of claim, which one dismissal must not switch off.
		// Format 1, which gave no Dismissal, had other keys.
		sameKey := f.Key == other.Key || f.Dismissal == nil
		return sameKey && f.Text == other.Text && f.Evidence == other.Evidence
	}
	return same(f, other)
}

// silences is covers for a new note. It also takes one of the same kind on the very
// same code, since a reviewer words its point anew in each session.
func (f Finding) silences(note Finding) bool {
	if f.FromCheck() || note.FromCheck() || note.Severity.Rank() > f.Severity.Rank() {
		return f.covers(note)
	}
	sameCode := f.Evidence.Path == note.Evidence.Path && squeeze(f.Evidence.Quote) == squeeze(note.Evidence.Quote)
	return f.covers(note) || sameCode && telling(f.Evidence.Quote) && sameKind(f, note)
}

func sameKind(a, b Finding) bool {
	return a.Kind == "" || b.Kind == "" || text.Fold(a.Kind) == text.Fold(b.Kind)
}

func alike(a, b Finding) bool {
	return likeness(a.Text, b.Text) >= alikeInPlace || text.Fold(a.Text) == text.Fold(b.Text)
}

// same reports whether two notes make one point. One line can hold two faults,
// so a shared place only lowers the bar for their wording.
func same(a, b Finding) bool {
	if a.Evidence.Path != "" && b.Evidence.Path != "" && a.Evidence.Path != b.Evidence.Path {
		return false
	}
	if a.FromCheck() && b.FromCheck() {
		return a.Key == b.Key
	}
	if overlap(a.Evidence.Quote, b.Evidence.Quote) {
		checkConfirmed := (a.FromCheck() || b.FromCheck()) && a.Kind != "" && a.Kind == b.Kind
		return checkConfirmed || alike(a, b)
	}
	if a.Proof == InFile && b.Proof == InFile {
		return false
	}
	return text.Fold(a.Text) == text.Fold(b.Text) ||
		likeness(a.Text, b.Text) >= alikeAnywhere && maps.Equal(codeNames(a.Text), codeNames(b.Text))
}

func overlap(a, b string) bool {
	a, b = squeeze(a), squeeze(b)
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}

// likeness is the Jaccard index of two texts' words.
func likeness(a, b string) float64 {
	x, y := words(a), words(b)
	shared := 0
	for word := range x {
		if y[word] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(x)+len(y)-shared))
}

// words returns word stems, and pairs of characters for Chinese. Numbers are
// left out, because a nagging reviewer counts its reminders.
func words(s string) map[string]bool {
	const stem = 6
	set := map[string]bool{}
	s = strings.ToLower(s)
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) || text.IsHan(r) }) {
		if len(word) > 2 && !text.Among(word, "the and this that with from for are its here") {
			set[text.Head(word, stem)] = true
		}
	}
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return !text.IsHan(r) }) {
		chars := []rune(run)
		for i := 1; i < len(chars); i++ {
			set[string(chars[i-1:i+1])] = true
		}
	}
	return set
}

// codeNames returns the words that look like files or identifiers. Two notes
// that differ only in those are about two things.
func codeNames(s string) map[string]bool {
	names := map[string]bool{}
	outside := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_./-", r)
	}
	for word := range strings.FieldsFuncSeq(s, outside) {
		word = strings.Trim(word, "./-")
		if word == "" || !unicode.IsLetter(rune(word[0])) {
			continue
		}
		camel := word != strings.ToUpper(word) && word[1:] != strings.ToLower(word[1:])
		if camel || strings.ContainsAny(word, "_./0123456789") {
			names[word] = true
		}
	}
	return names
}

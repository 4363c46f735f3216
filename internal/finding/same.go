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
	// tellingQuote is the length from which a quote names one place, as "return nil" does not.
	tellingQuote = 12
)

// absorbs reports whether a new note is this finding again. The more a wrong
// answer would hide, the more it takes.
func (f Finding) absorbs(note Finding) bool {
	switch {
	case f.State == Dismissed:
		return f.silences(note)
	case note.FromCheck() && f.State != Open:
		return false // A check is not guessing: when it fires again, the fault is a new one.
	case f.State == Fixed && f.Proof != Gone, f.Source == note.Source && f.Review == note.Review && !f.FromCheck():
		return same(f, note) && alike(f, note)
	}
	return same(f, note)
}

// silences reports whether dismissing this finding covers a note too.
func (f Finding) silences(note Finding) bool {
	quote := squeeze(f.Evidence.Quote)
	return same(f, note) && (f.FromCheck() && note.FromCheck() || alike(f, note) || len(quote) >= tellingQuote && quote == squeeze(note.Evidence.Quote))
}

func alike(a, b Finding) bool {
	return likeness(a.Text, b.Text) >= alikeInPlace || text.Fold(a.Text) == text.Fold(b.Text)
}

// same reports whether two notes make one point. Place and kind decide where
// the notes give them, and wording decides the rest.
func same(a, b Finding) bool {
	if a.FromCheck() && b.FromCheck() {
		return a.Key == b.Key
	}
	if a.Evidence.Path != "" && b.Evidence.Path != "" && a.Evidence.Path != b.Evidence.Path {
		return false
	}
	if overlap(a.Evidence.Quote, b.Evidence.Quote) {
		return a.Kind == "" || b.Kind == "" || text.Fold(a.Kind) == text.Fold(b.Kind) || alike(a, b)
	}
	if a.Proof == InFile && b.Proof == InFile {
		return false
	}
	return text.Fold(a.Text) == text.Fold(b.Text) ||
		maps.Equal(codeNames(a.Text), codeNames(b.Text)) && likeness(a.Text, b.Text) >= alikeAnywhere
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
		if len(word) > 2 && word != "the" && word != "and" {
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

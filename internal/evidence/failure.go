package evidence

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

// Failure is a test that failed and has not been seen to pass since.
type Failure struct {
	Name  string `json:"name,omitempty"`  // empty if the output gave only a count
	Group string `json:"group,omitempty"` // its class, module or package
	File  string `json:"file,omitempty"`
	Quote string `json:"quote"`

	Ecosystem shell.Ecosystem `json:"ecosystem,omitempty"`
	Dir       string          `json:"dir,omitempty"`
	Selection text.Digest     `json:"selection,omitempty"` // of the run in which it failed
	Step      int             `json:"step,omitempty"`      // of that run
	Own       bool            `json:"own,omitempty"`       // the agent wrote it
	Probe     bool            `json:"probe,omitempty"`     // it is no part of the project's tests
	// PassedBefore quotes a run that included it and passed, before the changes that broke it.
	PassedBefore string `json:"passedBefore,omitempty"`
}

// Words returns the words of the test's name and place.
func (f Failure) Words() []string {
	return text.NameWords(f.Dir + " " + f.File + " " + f.Group + " " + f.Name)
}

// ID tells the test from others.
func (f Failure) ID() text.Digest {
	if f.Name == "" { // Its quote is a summary, which may end in a time.
		count, _, _ := strings.Cut(f.Quote, " in ")
		return text.DigestOf(count)
	}
	return text.DigestOf(f.Name, f.File)
}

// LivesIn reports whether the output placed the test in this file.
func (f Failure) LivesIn(file string) bool {
	if f.File != "" {
		return source.SamePath(f.File, file)
	}
	stem := source.Stem(file)
	inGroup := slices.Contains(strings.Split(f.Group, "."), stem) || text.AllWithin(source.Keywords(stem), text.NameWords(path.Base(f.Group)))
	return inGroup && source.NamedAsTest(file)
}

// NamedIn reports whether prose or a filter holds the test's own name.
func (f Failure) NamedIn(s string) bool {
	name := text.Fold(f.Name)
	return len(name) >= 5 && strings.Contains(text.Fold(s), name)
}

// fits reports whether one of a filter's alternatives picks the test.
func (f Failure) fits(filter string) bool {
	full := text.Fold(f.File + f.Group + f.Name)
	filter = strings.NewReplacer(" or ", "|", ",", "|", "+", "|", "(?i)", "").Replace(filter)
	return slices.ContainsFunc(strings.Split(filter, "|"), func(choice string) bool {
		words := source.Keywords(strings.ReplaceAll(choice, " and ", " "))
		return strings.Contains(full, text.Fold(choice)) || f.NamedIn(choice) || text.AllWithin(words, f.Words())
	})
}

// Under reports whether a path, package or label holds the test.
func (f Failure) Under(place string) bool {
	wanted := source.Keywords(place)
	if len(wanted) == 0 || text.AllWithin(wanted, f.Words()) {
		return true
	}
	// The file is guessed from the lines around, so the name of its group counts too.
	inGroup := strings.Contains(f.Group, " ") && text.AllWithin(source.Keywords(source.Stem(place)), text.NameWords(f.Group))
	return inGroup || f.File != "" && strings.HasSuffix(place, path.Base(f.File))
}

// leftOutOf reports whether a run surely did not include the test. edited says
// whether code has changed since it failed.
func (f Failure) leftOutOf(r Run, edited bool) bool {
	switch {
	case !related(f.Ecosystem, r.Ecosystem) || apart(f.Dir, r.Dir):
		return true
	case r.selection() == f.Selection || !r.Selective():
		return false
	case f.Name == "":
		return !edited || len(r.Excluded) > 0
	case slices.ContainsFunc(r.Excluded, f.fits):
		return true
	case len(r.Filters) > 0 && !slices.ContainsFunc(r.Filters, f.fits):
		return true
	case len(r.Places) > 0 && !slices.ContainsFunc(r.Places, f.Under):
		// Crates and modules go by names that a test's own name need not show.
		placeIsKnown := r.Ecosystem != shell.Rust && r.Ecosystem != shell.Java && f.File+f.Group != ""
		return !edited || placeIsKnown
	}
	return len(r.Excluded) > 0 && !edited // A mark or tag picks tests unseen, but nothing else has changed.
}

// related reports whether two ecosystems may be the same one.
func related(a, b shell.Ecosystem) bool { return a == "" || b == "" || a == b }

// apart reports whether neither folder holds the other.
func apart(a, b string) bool {
	a, b = source.Clean(a)+"/", source.Clean(b)+"/"
	if source.IsAbsolute(a) != source.IsAbsolute(b) || strings.HasPrefix(a, ".") || strings.HasPrefix(b, ".") {
		return false
	}
	return !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}

// parseTestName splits a test's full name, in any runner's notation.
func parseTestName(id string) Failure {
	var parts []string
	name, class, bracketed := strings.Cut(id, "(")
	name = strings.TrimSpace(name)
	switch {
	case text.HasAny(id, " > ", " › "):
		parts = strings.Split(strings.ReplaceAll(strings.TrimSuffix(id, "()"), " › ", " > "), " > ")
	case bracketed && !strings.ContainsAny(name, " [") && !strings.Contains(class, " "):
		parts = []string{strings.TrimSuffix(strings.TrimSuffix(class, ")"), "."+name), name}
	case strings.Contains(id, " "):
		parts = []string{id}
	case text.HasAny(id, ".py", "::"):
		id, _, _ = strings.Cut(id, "[")
		parts = strings.Split(strings.Replace(id, ".py:test", ".py::test", 1), "::")
	default:
		id, _, _ = strings.Cut(id, "/") // a Go subtest
		id, _, _ = strings.Cut(id, "[")
		parts = strings.Split(id, ".")
	}
	f := Failure{Name: parts[len(parts)-1]}
	if source.MayHoldTests(parts[0]) {
		f.File, parts = source.Clean(parts[0]), parts[1:]
	}
	f.Group = strings.Join(parts[:max(0, len(parts)-1)], ".")
	return f
}

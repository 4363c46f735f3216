package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// failure is a test that failed and has not been seen to pass since.
type failure struct {
	Name  string `json:"name,omitempty"`  // empty if the output gave only a count
	Group string `json:"group,omitempty"` // its class, module or package
	File  string `json:"file,omitempty"`
	Quote string `json:"quote"`

	Ecosystem shell.Ecosystem `json:"ecosystem,omitempty"`
	Dir       string          `json:"dir,omitempty"`
	Selection digest          `json:"selection,omitempty"` // of the run in which it failed
	Edits     int             `json:"edits,omitempty"`     // the count of changes at that time
	Own       bool            `json:"own,omitempty"`       // the agent wrote it
	Copied    bool            `json:"copied,omitempty"`    // another file has it too by now
	Excused   bool            `json:"excused,omitempty"`   // the user was told, or it may have passed unseen
}

func (f failure) words() []string { return words(f.Dir + " " + f.File + " " + f.Group + " " + f.Name) }

// livesIn reports whether the output placed the test in this file.
func (f failure) livesIn(file string) bool {
	if f.File != "" {
		return samePath(f.File, file)
	}
	return namedAsTest(file) && (slices.Contains(strings.Split(f.Group, "."), stem(file)) || within(telling(stem(file)), words(path.Base(f.Group))))
}

// mayLiveIn is livesIn for a file that is known to define a test of this name.
func (f failure) mayLiveIn(file string) bool {
	return f.File == "" || path.Base(f.File) == path.Base(file)
}

// namedIn reports whether prose or a filter holds the test's own name.
func (f failure) namedIn(s string) bool {
	name := text.Fold(f.Name)
	return len(name) >= 5 && strings.Contains(text.Fold(s), name)
}

// fits reports whether one of a filter's alternatives picks the test.
func (f failure) fits(filter string) bool {
	full := text.Fold(f.File + f.Group + f.Name)
	filter = strings.NewReplacer(" or ", "|", ",", "|", "+", "|", "(?i)", "").Replace(filter)
	return slices.ContainsFunc(strings.Split(filter, "|"), func(choice string) bool {
		return strings.Contains(full, text.Fold(choice)) || f.namedIn(choice) || within(telling(strings.ReplaceAll(choice, " and ", " ")), f.words())
	})
}

// under reports whether a path, package or label holds the test.
func (f failure) under(place string) bool {
	wanted := telling(place)
	return len(wanted) == 0 || within(wanted, f.words()) || f.File != "" && strings.HasSuffix(place, path.Base(f.File))
}

func selectionOf(r shell.Run) digest {
	return digestOf(strings.Join(r.Places, " "), strings.Join(r.Filters, " "), strings.Join(r.Excluded, " "))
}

// leftOutOf reports whether a run surely did not include the test. edits is the
// count of changes now.
func (f failure) leftOutOf(r shell.Run, edits int) bool {
	switch {
	case !related(f.Ecosystem, r.Ecosystem) || apart(f.Dir, r.Dir):
		return true
	case selectionOf(r) == f.Selection || !r.Selective():
		return false
	case f.Name == "":
		return edits == f.Edits || len(r.Excluded) > 0
	case slices.ContainsFunc(r.Excluded, f.fits):
		return true
	case len(r.Filters) > 0 && !slices.ContainsFunc(r.Filters, f.fits):
		return true
	case len(r.Places) > 0 && !slices.ContainsFunc(r.Places, f.under):
		// Crates and modules go by names that a test's own name need not show.
		return edits == f.Edits || r.Ecosystem != shell.Rust && r.Ecosystem != shell.Java && f.File+f.Group != ""
	}
	// A mark or tag picks tests unseen, but nothing else has changed.
	return len(r.Excluded) > 0 && edits == f.Edits
}

// apart reports whether neither folder holds the other.
func apart(a, b string) bool {
	if a == "" || b == "" || absolute(a) != absolute(b) || strings.HasPrefix(a, "..") || strings.HasPrefix(b, "..") {
		return false
	}
	a, b = tidy(a)+"/", tidy(b)+"/"
	return a != "./" && b != "./" && !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}

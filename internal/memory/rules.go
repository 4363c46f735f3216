package memory

import "spotter/internal/text"

// Rule is an enabled preference that names a command or a path for the guard to hold.
type Rule struct {
	Preference
	File string // where it is written
	// FromRepository is set if that file lies in the project, where anyone who
	// can commit may have written it. Otherwise it is in the user's own folder.
	FromRepository bool
}

// Covers reports whether a saved preference says the same as p, or names its
// command and path. One that is disabled counts: the user has decided on it.
func (s Store) Covers(p Preference) bool {
	for _, layer := range []Layer{Global, Project} {
		listing, _ := s.List(layer) // A file that cannot be read covers nothing.
		for _, saved := range listing.Preferences {
			sameRule := saved.Command == p.Command && saved.Path == p.Path
			if gist(saved.Text) == gist(p.Text) || p.Enforced() && sameRule {
				return true
			}
		}
	}
	return false
}

// Rules lists the rules that apply in the workspace, the user's own first. A
// file that cannot be read has none, and is among the problems.
func (s Store) Rules() (rules []Rule, problems []text.Phrase) {
	for _, f := range []file{s.global, s.project} {
		doc, err := f.read()
		if err != nil {
			problems = append(problems, text.Of(err))
			continue
		}
		for _, slot := range doc.preferences() {
			if slot.Enabled && (slot.Command != "" || slot.Path != "") {
				rules = append(rules, Rule{slot.Preference, doc.path, f.repository != ""})
			}
		}
		problems = append(problems, doc.problems...)
	}
	return rules, problems
}

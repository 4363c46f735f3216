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

package settings

import (
	"cmp"
	"path/filepath"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Origin names the layer that gave a setting its value.
type Origin string

// The layers, from weakest to strongest.
const (
	FromDefault Origin = "default"
	FromRow     Origin = "row"
	FromFile    Origin = "file"
)

// Resolved is the settings in force.
type Resolved struct {
	Values
	// Problems is all that the user should hear of, the two errors below included.
	Problems []text.Phrase
	// AdvisorsErr and ClarifyErr are set when that section's file could not be
	// read. Its values then come from the weaker layers alone, and may not be
	// what the user chose.
	AdvisorsErr, ClarifyErr error
	// AdvisorsRowOff is set when dsh's row is disabled, which no session's switch overrides.
	AdvisorsRowOff bool

	rows      Rows
	origins   map[string]Origin
	revisions map[Section]string
	problems  map[Section][]text.Phrase
}

// Load reads the settings afresh. It never fails: a bad value costs only itself.
func Load(home store.Home, rows Rows) Resolved {
	r := Resolved{rows: rows}
	all := r.applyRows()
	_, r.AdvisorsErr = r.applyFile(all, home, AdvisorsSection)
	own, err := r.applyFile(all, home, ClarifySection, DirectSection)
	if r.ClarifyErr = err; err == nil {
		r.reportStrays(all, own)
	}

	if r.AdvisorsRowOff = rows.Advisors.Disabled; r.AdvisorsRowOff {
		r.Advisors.Enabled, r.origins["advisors.enabled"] = false, FromRow
	}
	if rows.Clarify.Disabled {
		r.Clarify.Enabled, r.origins["clarify.enabled"] = false, FromRow
	}
	if faults := r.problems[DirectSection]; len(faults) > 0 {
		r.Direct.Err = faults[0]
	}
	r.Direct.Err = cmp.Or(r.ClarifyErr, r.Direct.Err)
	if rest, ok := strings.CutPrefix(r.Advisors.DebugLog, "~/"); ok {
		r.Advisors.DebugLog = filepath.Join(home.User, rest)
	}
	return r
}

// applyRows starts from the defaults, applies dsh's rows, and returns the settings tied to r.
func (r *Resolved) applyRows() []Setting {
	r.origins, r.revisions, r.problems = map[string]Origin{}, map[Section]string{}, map[Section][]text.Phrase{}
	all := bind(&r.Values)
	for _, s := range all {
		s.assign(s.Default)
	}
	r.apply(all, layer{AdvisorsSection, FromRow, text.DshRow.With(AdvisorsRow), sortedMembers(r.rows.Advisors.Config)})
	r.apply(all, layer{ClarifySection, FromRow, text.DshRow.With(ClarifyRow), sortedMembers(r.rows.Clarify.Config)})
	return all
}

// WithoutFiles returns the values that a reset uncovers.
func (r Resolved) WithoutFiles() Resolved {
	weaker := Resolved{rows: r.rows}
	weaker.applyRows()
	return weaker
}

// RowOff reports whether dsh's row for a section is disabled, which no setting overrides.
func (r Resolved) RowOff(section Section) bool {
	return section == AdvisorsSection && r.rows.Advisors.Disabled || section == ClarifySection && r.rows.Clarify.Disabled
}

// layer is what one source says about one section.
type layer struct {
	section Section
	origin  Origin
	source  any // a path or a phrase, for messages
	members []member
}

func (r *Resolved) applyFile(all []Setting, home store.Home, sections ...Section) (*file, error) {
	f, err := open(home, sections[0])
	if err != nil {
		r.report(sections[0], text.Of(err))
		return nil, err
	}
	if f.garbled {
		r.report(sections[0], text.InField.With(f.path, text.NotUnicode))
	}
	for _, section := range sections {
		r.revisions[section] = f.revision
		r.apply(all, layer{section, FromFile, f.path, members(f.objects(section)...)})
	}
	return f, nil
}

func (r *Resolved) apply(all []Setting, l layer) {
	if len(l.members) == 0 {
		return
	}
	known := inSection(all, l.section)
	for _, m := range l.members {
		s, ok := named(known, m.name)
		if !ok {
			r.reportUnknown(all, l, m.name)
			continue
		}
		value, err := s.parse(m.value)
		if value != nil {
			s.assign(value)
			r.origins[s.Key()] = l.origin
		}
		switch {
		case err != nil && value != nil:
			r.report(l.section, text.SettingAdjusted.With(l.source, s.Name, err, value))
		case err != nil:
			r.report(l.section, text.SettingIgnored.With(l.source, s.Name, err))
		}
	}
}

// reportUnknown reports a key that has no effect. dsh shares its rows with other
// tools, so a key there that is nothing like ours is passed over.
func (r *Resolved) reportUnknown(all []Setting, l layer, name string) {
	known := inSection(all, l.section)
	_, typo := resembling(known, name)
	if s, ok := named(EndpointFields(), name); ok {
		r.reportMisplaced(l.source, s)
	} else if s, ok := named(all, name); ok && !typo && l.section != DirectSection {
		r.reportMisplaced(l.source, s)
	} else if (typo || l.origin == FromFile) && !isAnnotation(name) {
		r.report(l.section, text.InField.With(l.source, unknown(known, name)))
	}
}

// isAnnotation reports whether a key is a note for people or editors, such as "$schema".
func isAnnotation(name string) bool {
	return text.HasAnyPrefix(name, "$", "//", "#") || text.Among(text.Fold(name), "comment comments version")
}

// reportStrays looks at the top level of Spotter's own file, which holds only sections.
func (r *Resolved) reportStrays(all []Setting, f *file) {
	for _, m := range f.root().Members {
		name := nameOf(m)
		if isOwnSection(name) || isAnnotation(name) {
			continue
		}
		if sameKey(name, string(AdvisorsSection)) {
			r.report(ClarifySection, text.AdvisorsElsewhere.With(f.path))
		} else if section := Resembling(name, string(ClarifySection), string(DirectSection)); section != "" {
			r.report(Section(section), text.InField.With(f.path, text.MisspeltSetting.With(name, section)))
		} else if s, ok := named(append(EndpointFields(), all...), name); ok {
			r.reportMisplaced(f.path, s)
		} else {
			r.report(ClarifySection, text.InField.With(f.path, unknown(all, name)))
		}
	}
}

func (r *Resolved) reportMisplaced(source any, s Setting) {
	r.report(s.Section, text.SettingMisplaced.With(source, s.Name, s.Key()))
}

func (r *Resolved) report(section Section, problem text.Phrase) {
	r.Problems = append(r.Problems, problem)
	r.problems[section] = append(r.problems[section], problem)
}

// View is one section as a settings page or `spotter config` shows it.
type View struct {
	Values   map[string]any    `json:"values"`   // by name
	Origins  map[string]Origin `json:"origins"`  // by name
	Revision string            `json:"revision"` // for Edit.Revision
	Problems []text.Phrase     `json:"problems"`
}

// View returns one section's values, and where each comes from.
func (r Resolved) View(section Section) View {
	view := View{map[string]any{}, map[string]Origin{}, r.revisions[section], append([]text.Phrase{}, r.problems[section]...)}
	for _, s := range inSection(bind(&r.Values), section) {
		view.Values[s.Name] = s.value()
		view.Origins[s.Name] = cmp.Or(r.origins[s.Key()], FromDefault)
	}
	return view
}

package memory

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/text"
)

// Limits on what a person enters.
const (
	MaxTextChars = 2000
	MaxTags      = 50
	MaxTagChars  = 200
	MaxRuleChars = 500 // of a command prefix or a path glob
)

// AnyRevision applies mutations to a file in whatever state it is.
const AnyRevision = "*"

// Listing is one layer as its owner sees it: whole, unmasked, newest first.
type Listing struct {
	Scope       Layer         `json:"scope"`
	Path        string        `json:"path"`
	Revision    string        `json:"revision"` // the file's SHA-256, or "missing"
	Preferences []Preference  `json:"preferences"`
	Context     []Fact        `json:"context"`
	History     []Brief       `json:"history"`
	Problems    []text.Phrase `json:"problems,omitempty"`
}

// Action is the kind of a mutation.
type Action string

const (
	Add           Action = "add"            // Text; optionally Tags, Enabled, Command and Path
	Update        Action = "update"         // ID, and those of Add's fields that change
	Toggle        Action = "toggle"         // ID and Enabled
	Delete        Action = "delete"         // ID
	AddContext    Action = "add-context"    // Text
	UpdateContext Action = "update-context" // the ID of a Fact, and Text; the fact gets a new id
	DeleteContext Action = "delete-context" // the ID of a Fact; the briefs that it was made from go too
	DeleteHistory Action = "delete-history" // the ID of a Brief; the fact made from it goes too
)

// Mutation is one change to a layer. A field that is left out stays as it is.
type Mutation struct {
	Action  Action   `json:"action"`
	ID      string   `json:"id,omitempty"`
	Text    *string  `json:"text,omitempty"`
	Tags    []string `json:"tags,omitzero"`
	Enabled *bool    `json:"enabled,omitempty"`
	Command *string  `json:"command,omitempty"` // "" removes it
	Path    *string  `json:"path,omitempty"`    // "" removes it
}

// Outcome is a layer after a batch of mutations.
type Outcome struct {
	Listing
	Done []string `json:"done"` // for each mutation that was saved, the id of its entry
}

// List reads one layer.
func (s Store) List(layer Layer) (Listing, error) {
	f, err := s.file(layer)
	if err != nil {
		return Listing{}, err
	}
	doc, err := f.read()
	if err != nil {
		return Listing{}, err
	}
	return doc.listing(doc.preferences()), nil
}

// Apply carries out mutations in order, under one lock and with one save, if
// the file is still at the given revision. It stops at the first that is
// invalid and saves those before it. With InvalidInput or RevisionConflict, the
// outcome still shows the file as it now is.
func (s Store) Apply(layer Layer, revision string, mutations ...Mutation) (Outcome, error) {
	f, err := s.file(layer)
	if err != nil {
		return Outcome{}, err
	}
	var b *batch
	var refused error
	doc, err := f.update(func(d *document) bool {
		b = newBatch(d)
		if refused = d.checkRevision(revision); refused == nil {
			refused = b.run(mutations)
		}
		return b.finish(d)
	})
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{doc.listing(b.slots), b.done}, refused
}

func (s Store) file(layer Layer) (file, error) {
	switch layer {
	case Global:
		return s.global, nil
	case Project:
		return s.project, nil
	}
	return file{}, invalid("scope", text.MemoryBadScope)
}

func (d *document) listing(slots []slot) Listing {
	facts, history := d.facts(), d.history() // Reading them adds to the problems.
	return Listing{d.layer, d.path, d.revision, newestFirst(slots), facts, history, d.problems}
}

func (d *document) checkRevision(revision string) error {
	switch revision {
	case d.revision, AnyRevision:
		return nil
	case "":
		return invalid("revision", text.MemoryMissing.With("revision"))
	}
	return failure(RevisionConflict, text.MemoryConflict)
}

func (m Mutation) appliedTo(p Preference) Preference {
	if m.Text != nil {
		p.Text = strings.TrimSpace(*m.Text)
	}
	if m.Tags != nil {
		p.Tags = cleanTags(m.Tags)
	}
	if m.Enabled != nil {
		p.Enabled = *m.Enabled
	}
	if m.Command != nil {
		p.Command = cleanCommand(*m.Command)
	}
	if m.Path != nil {
		p.Path = cleanPath(*m.Path)
	}
	return p
}

func (m Mutation) check() error {
	adds := m.Action == Add || m.Action == AddContext
	given := m.appliedTo(Preference{})
	switch {
	case !adds && !slices.Contains([]Action{Update, Toggle, Delete, UpdateContext, DeleteContext, DeleteHistory}, m.Action):
		return invalid("action", text.MemoryBadAction)
	case !adds && m.ID == "":
		return invalid("id", text.MemoryMissing.With("id"))
	case m.Action == Toggle && m.Enabled == nil:
		return invalid("enabled", text.MemoryMissing.With("enabled"))
	case len(m.Tags) > MaxTags || slices.ContainsFunc(m.Tags, func(tag string) bool { return text.Len(tag) > MaxTagChars }):
		return invalid("tags", text.MemoryBadTags.With(MaxTags, MaxTagChars))
	case text.Len(given.Command) > MaxRuleChars:
		return invalid("command", text.MemoryBadCommand.With(MaxRuleChars))
	case text.Len(given.Path) > MaxRuleChars || !doublestar.ValidatePattern(given.Path):
		return invalid("path", text.MemoryBadPath.With(text.Line(given.Path, 60), MaxRuleChars))
	case adds || m.Action == UpdateContext || m.Text != nil:
		return checkText(given.Text)
	}
	return nil
}

func checkText(s string) error {
	if n := text.Len(s); n == 0 || n > MaxTextChars {
		return invalid("text", text.MemoryBadText.With(MaxTextChars, n))
	}
	return nil
}

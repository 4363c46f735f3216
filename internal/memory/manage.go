package memory

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

// Limits on what a person enters.
const (
	MaxTextChars = 2000
	MaxTags      = 50
	MaxTagChars  = 200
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
	Problems    []text.Phrase `json:"problems,omitempty"`
}

// Action is the kind of a mutation.
type Action string

const (
	Add           Action = "add"            // Text; optionally Tags and Enabled
	Update        Action = "update"         // ID and Text; Tags unless nil
	Toggle        Action = "toggle"         // ID and Enabled
	Delete        Action = "delete"         // ID
	DeleteContext Action = "delete-context" // the ID of a Fact
)

// Mutation is one change to a layer.
type Mutation struct {
	Action  Action   `json:"action"`
	ID      string   `json:"id,omitempty"`
	Text    string   `json:"text,omitempty"`
	Tags    []string `json:"tags,omitzero"`
	Enabled *bool    `json:"enabled,omitempty"`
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
	return doc.listing(doc.preferences(), doc.facts()), nil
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
	return Outcome{doc.listing(b.slots, b.facts), b.done}, refused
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

func (d *document) listing(slots []slot, facts []Fact) Listing {
	return Listing{d.layer, d.path, d.revision, newestFirst(slots), facts, d.problems}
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

// batch is a document's lists while mutations are applied to them.
type batch struct {
	slots     []slot
	position  map[string]int // of each preference, by id
	facts     []Fact
	keptFacts map[string]bool
	done      []string

	changedPreferences, changedFacts bool
}

func newBatch(d *document) *batch {
	b := &batch{slots: d.preferences(), facts: d.facts(), keptFacts: map[string]bool{}, done: []string{}}
	b.position = make(map[string]int, len(b.slots))
	for i, s := range b.slots {
		b.position[s.ID] = i
	}
	for _, fact := range b.facts {
		b.keptFacts[fact.ID] = true
	}
	return b
}

func (b *batch) run(mutations []Mutation) error {
	for _, m := range mutations {
		m.Text = strings.TrimSpace(m.Text)
		if err := m.check(); err != nil {
			return err
		}
		switch i, found := b.position[m.ID]; {
		case m.Action == Add:
			m.ID = b.add(m)
		case m.Action == DeleteContext && b.keptFacts[m.ID]:
			b.keptFacts[m.ID], b.changedFacts = false, true
		case m.Action != DeleteContext && found:
			b.change(&b.slots[i], m)
		default:
			return invalid("id", text.MemoryUnknownID.With(text.Line(m.ID, 60)))
		}
		b.done = append(b.done, m.ID)
	}
	return nil
}

func (b *batch) add(m Mutation) (id string) {
	s := newSlot(m.Text, m.Tags, "user", m.Enabled == nil || *m.Enabled)
	b.position[s.ID] = len(b.slots)
	b.slots, b.changedPreferences = append(b.slots, s), true
	return s.ID
}

func (b *batch) change(s *slot, m Mutation) {
	b.changedPreferences = true
	switch m.Action {
	case Update:
		s.Text = m.Text
		s.write("text", s.Text)
		if m.Tags != nil {
			s.Tags = cleanTags(m.Tags)
			s.write("tags", s.Tags)
		}
		s.touch()
	case Toggle:
		s.Enabled = *m.Enabled
		s.write("enabled", s.Enabled)
		s.touch()
	case Delete:
		s.raw = ""
		delete(b.position, s.ID)
	}
}

// finish puts the lists back, and reports whether any has changed.
func (b *batch) finish(d *document) bool {
	if b.changedPreferences {
		d.setPreferences(b.slots)
	}
	if b.changedFacts {
		removed := func(f Fact) bool { kept, listed := b.keptFacts[f.ID]; return listed && !kept }
		d.removeFacts(removed)
		b.facts = slices.DeleteFunc(b.facts, removed)
	}
	return len(b.done) > 0
}

func (m Mutation) check() error {
	switch {
	case !slices.Contains([]Action{Add, Update, Toggle, Delete, DeleteContext}, m.Action):
		return invalid("action", text.MemoryBadAction)
	case m.Action != Add && m.ID == "":
		return invalid("id", text.MemoryMissing.With("id"))
	case m.Action == Toggle && m.Enabled == nil:
		return invalid("enabled", text.MemoryMissing.With("enabled"))
	case m.Action != Add && m.Action != Update:
		return nil
	case len(m.Tags) > MaxTags || slices.ContainsFunc(m.Tags, func(tag string) bool { return text.Len(tag) > MaxTagChars }):
		return invalid("tags", text.MemoryBadTags.With(MaxTags, MaxTagChars))
	}
	return checkText(m.Text)
}

func checkText(s string) error {
	if n := text.Len(s); n == 0 || n > MaxTextChars {
		return invalid("text", text.MemoryBadText.With(MaxTextChars, n))
	}
	return nil
}

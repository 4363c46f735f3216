package memory

import "spotter/internal/text"

// batch is a document's lists while mutations are applied to them.
type batch struct {
	layer    Layer
	slots    []slot
	position map[string]int    // of each preference, by id
	ids      map[string]string // of each preference, by its key
	changed  bool              // the preferences
	project  *projectBatch
	done     []string
}

func newBatch(d *document) *batch {
	b := &batch{layer: d.layer, slots: d.preferences(), project: newProjectBatch(d), done: []string{}}
	b.position, b.ids = make(map[string]int, len(b.slots)), make(map[string]string, len(b.slots))
	for i, s := range b.slots {
		b.position[s.ID], b.ids[s.key()] = i, s.ID
	}
	return b
}

func (b *batch) run(mutations []Mutation) error {
	for _, m := range mutations {
		if err := m.check(); err != nil {
			return err
		}
		id, err := b.apply(m)
		if err != nil {
			return err
		}
		b.done = append(b.done, id)
	}
	return nil
}

func (b *batch) apply(m Mutation) (id string, err error) {
	switch m.Action {
	case Add:
		return b.add(m)
	case AddContext, UpdateContext, DeleteContext, DeleteHistory:
		if m.Action == AddContext && b.layer == Global {
			return "", invalid("action", text.MemoryNoGlobalContext)
		}
		return b.project.apply(m)
	}
	i, found := b.position[m.ID]
	if !found {
		return "", unknownID(m.ID)
	}
	if m.Action != Delete {
		return m.ID, b.update(&b.slots[i], m)
	}
	b.slots[i].value, b.changed = "", true
	delete(b.position, m.ID)
	delete(b.ids, b.slots[i].key())
	return m.ID, nil
}

func unknownID(id string) error { return invalid("id", text.MemoryUnknownID.With(text.Line(id, 60))) }

func (b *batch) add(m Mutation) (id string, err error) {
	p := m.appliedTo(Preference{Source: "user", Enabled: true})
	if same, ok := b.ids[p.key()]; ok {
		return "", duplicate(same)
	}
	s := newSlot(p)
	b.position[s.ID], b.ids[s.key()] = len(b.slots), s.ID
	b.slots, b.changed = append(b.slots, s), true
	return s.ID, nil
}

// update writes only the fields that m has, so it undoes nobody's change to another.
func (b *batch) update(s *slot, m Mutation) error {
	if m.Action == Toggle {
		m = Mutation{Enabled: m.Enabled}
	}
	p := m.appliedTo(s.Preference)
	if same, ok := b.ids[p.key()]; ok && p.key() != s.key() {
		return duplicate(same)
	}
	delete(b.ids, s.key())
	s.Preference, b.ids[p.key()], b.changed = p, p.ID, true
	for _, field := range []struct {
		name  string
		given bool
		value any
	}{
		{"text", m.Text != nil, p.Text},
		{"tags", m.Tags != nil, p.Tags},
		{"enabled", m.Enabled != nil, p.Enabled},
		{"command", m.Command != nil, p.Command},
		{"path", m.Path != nil, p.Path},
	} {
		if field.given {
			s.write(field.name, field.value)
		}
	}
	s.touch()
	return nil
}

// finish puts the lists back, and reports whether any has changed.
func (b *batch) finish(d *document) bool {
	if b.changed {
		d.setPreferences(b.slots)
	}
	b.project.finish(d)
	return len(b.done) > 0
}

package memory

import (
	"slices"
	"strings"
)

// projectBatch is a document's context and history while mutations are applied
// to them. A deleted entry has no value until finish removes it.
type projectBatch struct {
	context, history members
	factsAt          map[string][]int  // by id; a file may repeat an entry
	briefsAt         map[string][]int  // by id
	factIDs          map[string]string // by gist

	deletedFacts, deletedBriefs map[string]bool // by factKey
	changed                     bool
}

func newProjectBatch(d *document) *projectBatch {
	b := &projectBatch{
		context: slices.Clone(d.lists[contextKey]), history: slices.Clone(d.lists[historyKey]),
		factsAt: map[string][]int{}, briefsAt: map[string][]int{}, factIDs: map[string]string{},
		deletedFacts: map[string]bool{}, deletedBriefs: map[string]bool{},
	}
	for i, entry := range b.context {
		if fact, err := decodeFact(entry.value); err == nil {
			b.factsAt[fact.ID], b.factIDs[gist(fact.Text)] = append(b.factsAt[fact.ID], i), fact.ID
		}
	}
	for i, entry := range b.history {
		id := decodeBrief(entry.value).id()
		b.briefsAt[id] = append(b.briefsAt[id], i)
	}
	return b
}

// apply returns the id that the mutation's entry now has.
func (b *projectBatch) apply(m Mutation) (id string, err error) {
	places := b.factsAt[m.ID]
	if m.Action == DeleteHistory {
		places = b.briefsAt[m.ID]
	}
	if m.Action != AddContext && len(places) == 0 {
		return "", unknownID(m.ID)
	}
	switch m.Action {
	case DeleteHistory:
		b.deletedBriefs[factKey(decodeBrief(b.history[places[0]].value).Requirements)] = true
		b.history.blank(places)
		delete(b.briefsAt, m.ID)
	case DeleteContext:
		b.deletedFacts[factKey(b.removeFact(m.ID).Text)] = true
	case AddContext:
		return b.writeFact("", strings.TrimSpace(*m.Text))
	default:
		return b.writeFact(m.ID, strings.TrimSpace(*m.Text))
	}
	b.changed = true
	return m.ID, nil
}

func (b *projectBatch) removeFact(id string) Fact {
	fact, _ := decodeFact(b.context[b.factsAt[id][0]].value) // Only readable entries have an id.
	b.context.blank(b.factsAt[id])
	delete(b.factsAt, id)
	delete(b.factIDs, gist(fact.Text))
	return fact
}

// writeFact puts content in the place of the entry with this id, or else at the end.
func (b *projectBatch) writeFact(id, content string) (string, error) {
	if same, ok := b.factIDs[gist(content)]; ok && same != id {
		return "", duplicate(same)
	}
	place := len(b.context)
	if id == "" {
		b.context = append(b.context, member{})
	} else {
		place = b.factsAt[id][0]
		b.removeFact(id)
	}
	id = factID(content)
	b.context[place].value = encode(content, entryDepth)
	b.factsAt[id], b.factIDs[gist(content)], b.changed = []int{place}, id, true
	return id, nil
}

// finish puts the lists back. A brief and the fact made from it say the same,
// so whoever deletes one wants both forgotten.
func (b *projectBatch) finish(d *document) {
	if !b.changed {
		return
	}
	history := slices.DeleteFunc(b.history, func(entry member) bool {
		return entry.value == "" || b.deletedFacts[factKey(decodeBrief(entry.value).Requirements)]
	})
	for _, entry := range history {
		delete(b.deletedBriefs, factKey(decodeBrief(entry.value).Requirements)) // Its fact is this one's too.
	}
	if len(history) < len(d.lists[historyKey]) {
		d.setList(historyKey, history)
	}
	d.setList(contextKey, slices.DeleteFunc(b.context, func(entry member) bool { return entry.value == "" }))
	d.removeFacts(func(f Fact) bool { return b.deletedBriefs[factKey(f.Text)] })
}

package memory

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Fact is one entry of a project's context.
type Fact struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// brief is one entry of a project's history.
type brief struct {
	Task         string `json:"task"`
	Requirements string `json:"requirements"`
	Date         string `json:"date"`
}

func (b brief) id() string { return "history-" + store.Key(b.Date+"\x00"+b.Task+"\x00"+b.Requirements) }

// Brief is an entry of the history as its owner sees it.
type Brief struct {
	ID           string `json:"id"`
	Task         string `json:"task"`
	Requirements string `json:"requirements"`
	Date         string `json:"date"`
}

// history lists the project's briefs, newest first, each once.
func (d *document) history() []Brief {
	history, listed := []Brief{}, map[string]bool{}
	for _, b := range d.briefs() {
		if id := b.id(); !listed[id] {
			listed[id] = true
			history = append(history, Brief{id, b.Task, b.Requirements, b.Date})
		}
	}
	return history
}

// facts lists the project's context, newest first, each text once.
func (d *document) facts() []Fact {
	facts := []Fact{}
	listed := map[string]bool{}
	d.readEntries(contextKey, func(_ int, raw string) error {
		fact, err := decodeFact(raw)
		if err == nil && !listed[fact.ID] && strings.TrimSpace(fact.Text) != "" {
			listed[fact.ID] = true
			facts = append(facts, fact)
		}
		return err
	})
	slices.Reverse(facts)
	return facts
}

func decodeFact(raw string) (Fact, error) {
	entry := gjson.Parse(raw)
	if entry.Type != gjson.String {
		return Fact{}, text.MemoryNoText
	}
	return Fact{factID(entry.Str), entry.Str}, nil
}

func factID(content string) string { return "context-" + store.Key(content) }

func (d *document) removeFacts(unwanted func(Fact) bool) {
	d.setList(contextKey, slices.DeleteFunc(d.lists[contextKey], func(entry member) bool {
		fact, err := decodeFact(entry.value)
		return err == nil && unwanted(fact)
	}))
}

// briefs lists the project's history, newest first.
func (d *document) briefs() []brief {
	var briefs []brief
	d.readEntries(historyKey, func(_ int, raw string) error {
		b := decodeBrief(raw)
		if b.Task == "" && b.Requirements == "" {
			return text.MemoryNoText
		}
		briefs = append(briefs, b)
		return nil
	})
	slices.Reverse(briefs)
	return briefs
}

func decodeBrief(raw string) brief {
	fields := fieldsOf(raw)
	return brief{fields.get("task").Str, fields.get("requirements").Str, fields.get("date").Str}
}

// A brief's fact is its start, on one line of this length.
const factChars = 300

func (b brief) fact() string { return text.Line(b.Requirements, factChars) }

// factKey is equal for a brief and the fact made from it. It leaves the end
// out, where dsh-grill-first cut by another unit and with no ellipsis.
func factKey(s string) string { return gist(text.Line(s, factChars*9/10)) }

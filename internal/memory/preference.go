package memory

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// Preference is one standing wish of the user.
type Preference struct {
	ID      string   `json:"id"`
	Text    string   `json:"text"`
	Tags    []string `json:"tags"`
	Source  string   `json:"source"` // "user", "learned", "legacy", or what the file says
	Enabled bool     `json:"enabled"`
	Updated int64    `json:"updated"` // milliseconds since 1970
}

// slot is a place in a file's list of preferences.
type slot struct {
	Preference        // zero if the entry could not be read
	raw        string // empty once deleted
	derivedID  bool   // the file does not hold this id yet
}

// preferences reads the list, with a slot for every entry.
func (d *document) preferences() []slot {
	slots := make([]slot, len(d.lists[preferencesKey]))
	taken := make(map[string]bool, len(slots))
	d.readEntries(preferencesKey, func(i int, raw string) error {
		slots[i].raw = raw
		p, err := decodePreference(raw)
		if err != nil || strings.TrimSpace(p.Text) == "" {
			return err
		}
		stored := p.ID
		if strings.TrimSpace(p.ID) == "" {
			p.ID = legacyID("%s:%d:%s", d.layer, i, p.Text)
		}
		for taken[p.ID] {
			p.ID = legacyID("%s:%d:%s:%s", d.layer, i, p.ID, p.Text)
		}
		taken[p.ID] = true
		p.Text = strings.TrimSpace(p.Text)
		slots[i] = slot{p, raw, p.ID != stored}
		return nil
	})
	return slots
}

func legacyID(format string, parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, format, parts...))
	return fmt.Sprintf("legacy-%x", sum[:12])
}

// decodePreference gives a field of the wrong type its default, unless that
// could switch on what the user meant to be off.
func decodePreference(raw string) (Preference, error) {
	fields := fieldsOf(raw)
	if raw[0] == '"' {
		fields = members{{"text", raw}}
	}
	wish, enabled := fields.get("text"), fields.get("enabled")
	switch {
	case wish.Type != gjson.String:
		return Preference{}, text.MemoryNoText
	case enabled.Type != gjson.Null && !enabled.IsBool():
		return Preference{}, text.MemoryNotBool
	}
	var tags []string
	for _, tag := range fields.get("tags").ForEach {
		if tag.Str != "" {
			tags = append(tags, tag.Str)
		}
	}
	return Preference{
		ID: fields.get("id").Str, Text: wish.Str, Tags: cleanTags(tags), Source: cmp.Or(fields.get("source").Str, "legacy"),
		Enabled: enabled.Type != gjson.False, Updated: int64(fields.get("updated").Num),
	}, nil
}

func cleanTags(tags []string) []string {
	clean, seen := make([]string, 0, len(tags)), map[string]bool{}
	for _, tag := range tags {
		if tag = strings.TrimSpace(tag); tag != "" && !seen[tag] {
			seen[tag] = true
			clean = append(clean, tag)
		}
	}
	return clean
}

// setPreferences writes derived ids out, since they would change with an
// entry's position.
func (d *document) setPreferences(slots []slot) {
	entries := make(members, 0, len(slots))
	for _, s := range slots {
		if s.raw == "" {
			continue
		}
		if s.derivedID {
			s.write("id", s.ID)
		}
		entries = append(entries, member{value: s.raw})
	}
	d.setList(preferencesKey, entries)
}

func newSlot(wish string, tags []string, source string, enabled bool) slot {
	p := Preference{newUUID(), wish, cleanTags(tags), source, enabled, time.Now().UnixMilli()}
	return slot{Preference: p, raw: encode(p, entryDepth)}
}

func newUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80 // version 4, RFC 9562 variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// write sets one field of the entry and leaves the others as they are.
func (s *slot) write(name string, value any) {
	fields := fieldsOf(s.raw)
	if fields == nil {
		s.raw = encode(s.Preference, entryDepth) // A bare string has no fields to keep.
		return
	}
	fields.set(name, encode(value, entryDepth+1))
	s.raw = fields.object(entryDepth)
}

func (s *slot) touch() {
	s.Updated = max(time.Now().UnixMilli(), s.Updated+1)
	s.write("updated", s.Updated)
}

// newestFirst lists the readable preferences. Among equals, the later in the
// file is the newer.
func newestFirst(slots []slot) []Preference {
	list := make([]Preference, 0, len(slots))
	for _, s := range slices.Backward(slots) {
		if s.ID != "" && s.raw != "" {
			list = append(list, s.Preference)
		}
	}
	slices.SortStableFunc(list, func(a, b Preference) int { return cmp.Compare(b.Updated, a.Updated) })
	return list
}

// gist is equal for texts that differ only in spacing, letter case and final
// punctuation. Other signs count: C++ is not C#.
func gist(s string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s), ".,;:!?。，；：！？、…")
}

package memory

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"path/filepath"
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
	// With one of these, the guard holds a command that starts so, or a change to a path that matches.
	Command string `json:"command,omitempty"`
	Path    string `json:"path,omitempty"`
}

// key is equal for preferences that repeat each other.
func (p Preference) key() string { return gist(p.Text) + "\x00" + p.Command + "\x00" + p.Path }

// slot is a place in a file's list of preferences.
type slot struct {
	Preference      // zero if the entry could not be read
	member          // its value is empty once deleted
	derivedID  bool // the file does not hold this id yet
}

// preferences reads the list, with a slot for every entry.
func (d *document) preferences() []slot {
	slots := make([]slot, len(d.lists[preferencesKey]))
	taken := make(map[string]bool, len(slots))
	d.readEntries(preferencesKey, func(i int, raw string) error {
		slots[i].member = d.lists[preferencesKey][i]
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
		slots[i] = slot{p, slots[i].member, p.ID != stored}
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
		fields = members{{name: "text", value: raw}}
	}
	wish, enabled := fields.get("text"), fields.get("enabled")
	command, path := fields.get("command"), fields.get("path")
	switch {
	case wish.Type != gjson.String:
		return Preference{}, text.MemoryNoText
	case enabled.Type != gjson.Null && !enabled.IsBool():
		return Preference{}, text.MemoryNotBool
	case command.IsArray() || path.IsArray():
		return Preference{}, text.MemoryRuleIsList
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
		Command: cleanCommand(command.Str), Path: cleanPath(path.Str),
	}, nil
}

func cleanCommand(prefix string) string { return strings.Join(strings.Fields(prefix), " ") }

func cleanPath(glob string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimSpace(glob)), "./")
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
		if s.value == "" {
			continue
		}
		if s.derivedID {
			s.write("id", s.ID)
		}
		entries = append(entries, s.member)
	}
	d.setList(preferencesKey, entries)
}

// newSlot gives p an id and a time.
func newSlot(p Preference) slot {
	p.ID, p.Tags, p.Updated = newUUID(), cleanTags(p.Tags), time.Now().UnixMilli()
	return slot{Preference: p, member: member{value: encode(p, entryDepth)}}
}

func newUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80 // version 4, RFC 9562 variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// write sets one field of the entry and leaves the others as they are.
func (s *slot) write(name string, value any) {
	fields := fieldsOf(s.value)
	if fields == nil {
		s.value = encode(s.Preference, entryDepth) // A bare string has no fields to keep.
		return
	}
	fields.set(name, encode(value, entryDepth+1))
	s.value = fields.object(entryDepth)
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
		if s.ID != "" && s.value != "" {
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

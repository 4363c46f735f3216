package advisor

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kaptinlin/jsonrepair"

	"spotter/internal/finding"
	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxNotes     = 5
	maxNoteChars = 1000
	maxReply     = 200000
	maxOpenings  = 500 // braces at which JSON is tried, which bounds the time
	shortestNote = 5   // bytes of letters and digits
)

var (
	verdictStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\{\s*["']?notes["']?\s*:`) })
	// filler matches a folded note that names no problem.
	filler = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(ok|okay|lgtm|none|na|fine|good|done|continue|proceed|keepgoing|(all|everything|this|it|thechanges?|thecode)?(looks?|is|seems?)?(good|fine|correct|clean)(tome|sofar)?|` +
			`no(further|new|major|significant)?(issues?|problems?|concerns?|notes?|findings?|comments?)(were)?(found|here)?|nothing(to(add|report|flag|say))?|(good|great|nice)(job|work)|` +
			`无|(没有?|无|未发现|没有?发现)(明显|任何)?(问题|异常|意见)|一切正常|(看起来)?(很好|不错|没问题)|通过|继续)+$`)
	})
)

// ReadVerdict finds the notes in a reviewer's reply, however it wrapped them.
// It fails unless the reply holds a note or an explicit empty list, so silence
// is never taken for a clean review. Of a reply that was cut off it keeps the
// whole notes.
func ReadVerdict(reply string, cutOff bool) (notes []finding.Note, ok bool) {
	reply = text.Head(reply, maxReply)
	found := scan(reply)
	if starts := verdictStart().FindAllStringIndex(reply, -1); found.lists < len(starts) && !cutOff {
		found.garbled++
		if repaired, ok := repair(reply[starts[len(starts)-1][0]:]); ok && len(repaired.notes) >= len(found.notes) {
			found = repaired
		}
	}
	if len(found.notes) == 0 {
		return nil, !cutOff && found.garbled == 0 && (found.lists > 0 && endsInVerdict(reply) || strings.TrimSpace(reply) == "[]")
	}
	slices.SortStableFunc(found.notes, func(a, b finding.Note) int { return cmp.Compare(b.Severity.Rank(), a.Severity.Rank()) })
	return found.notes[:min(len(found.notes), maxNotes)], true
}

// endsInVerdict reports whether JSON is a reply's last word. In the middle of a
// sentence, or with prose after it, an empty list is only being talked about.
func endsInVerdict(reply string) bool {
	const wrapping = " \t\r\n`*"
	start := max(strings.IndexByte(reply, '{'), 0) // In case another key comes first.
	if all := verdictStart().FindAllStringIndex(reply, -1); len(all) > 0 {
		start = all[len(all)-1][0]
	}
	before := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(reply[:start], " \t"), "json"), " \t`*")
	ownSentence := before == "" || strings.ContainsAny(text.Tail(before, 1), "\n.:!。：！")
	return ownSentence && strings.HasSuffix(strings.TrimRight(reply, wrapping), "}")
}

// repair reads JSON with faults such as a trailing comma. The library would
// also close a reply that stops half-way, which must not pass for a verdict.
func repair(broken string) (reading, bool) {
	end := strings.LastIndexByte(broken, '}')
	if end < 0 || !strings.Contains(broken[:end], "]") {
		return reading{}, false
	}
	repaired, err := jsonrepair.Repair(broken[:end+1])
	return scan(repaired), err == nil
}

// reading is what a reply holds.
type reading struct {
	notes   []finding.Note
	lists   int // "notes" lists
	garbled int // items that are neither a note nor filler
}

// scan reads every JSON object in s that is a verdict or a note.
func scan(s string) (r reading) {
	for range maxOpenings {
		start := strings.IndexByte(s, '{')
		if start < 0 {
			break
		}
		var object map[string]any
		decoder := json.NewDecoder(strings.NewReader(s[start:]))
		if decoder.Decode(&object) == nil && r.read(object) {
			s = s[start+int(decoder.InputOffset()):]
		} else {
			s = s[start+1:]
		}
	}
	return r
}

func (r *reading) read(object map[string]any) bool {
	switch items := field(object, "notes").(type) {
	case []any:
		r.lists++
		for _, item := range items {
			r.add(item)
		}
		if len(items) == 0 && len(object) > 1 {
			return false // Its notes may be under another key.
		}
	case map[string]any:
		r.lists++
		r.add(items)
	default:
		if field(object, "severity") == nil {
			return false
		}
		r.add(object)
	}
	return true
}

func (r *reading) add(item any) {
	object, ok := item.(map[string]any)
	if !ok {
		object = map[string]any{"note": item}
	}
	note := finding.Note{
		Severity: severity(word(object, "severity", "level")),
		Text:     clean(word(object, "note", "text", "message", "description", "issue")),
		Kind:     text.Line(strings.ToLower(clean(word(object, "kind"))), 40),
		Evidence: finding.Evidence{Quote: clean(word(object, "evidence"))},
	}
	if evidence, ok := field(object, "evidence").(map[string]any); ok {
		note.Evidence = finding.Evidence{Path: clean(word(evidence, "path", "file")), Quote: clean(word(evidence, "quote"))}
	}
	switch folded := text.Fold(note.Text); {
	case filler().MatchString(folded):
	case len(folded) < shortestNote:
		r.garbled++
	case !slices.Contains(r.notes, note):
		r.notes = append(r.notes, note)
	}
}

func clean(s string) string { return strings.TrimSpace(secret.Head(text.Plain(s), maxNoteChars)) }

// field returns an object's value for a key in any letter case.
func field(object map[string]any, name string) any {
	for key, value := range object {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return nil
}

// word returns the first of the named fields that holds text.
func word(object map[string]any, names ...string) string {
	for _, name := range names {
		if s, ok := field(object, name).(string); ok {
			return s
		}
	}
	return ""
}

func severity(s string) finding.Severity {
	switch text.Fold(s) {
	case "blocker", "blocking", "block", "critical", "fatal", "severe", "high", "error", "p0", "阻断", "阻塞", "严重":
		return finding.Blocker
	case "concern", "warning", "warn", "major", "medium", "moderate", "important", "p1", "警告", "担忧", "关注":
		return finding.Concern
	}
	return finding.Nit
}

package memory

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// member is a field of a JSON object or, with no name, an item of an array.
// Its value stays as the file spells it, so what we do not know survives.
type member struct {
	name  string
	value string

	above, beside string // the comments that stand by it
}

// members is an object or an array, in the file's order.
type members []member

// split takes apart an object or array from a file that has parsed.
func split(data string) (all members, err error) {
	if !gjson.Valid(data) {
		return splitCommented(data), nil
	}
	for name, value := range gjson.Parse(data).ForEach {
		if len(all) == maxEntries {
			return nil, text.MemoryTooMany.With(maxEntries)
		}
		all = append(all, member{name: name.Str, value: value.Raw})
	}
	return all, nil
}

// fieldsOf returns nothing for an entry that is no object of a readable size.
func fieldsOf(entry string) members {
	if entry[0] != '{' {
		return nil
	}
	fields, _ := split(entry)
	return fields
}

// is matches an ASCII name in any letter case.
func (m member) is(name string) bool {
	return len(m.name) == len(name) && strings.EqualFold(m.name, name)
}

// find returns the last field of that name, which is the one that counts in JSON.
func (ms members) find(name string) int {
	for i, m := range slices.Backward(ms) {
		if m.is(name) {
			return i
		}
	}
	return -1
}

// get returns a field's value, which is null if there is no such field.
func (ms members) get(name string) gjson.Result {
	if i := ms.find(name); i >= 0 {
		return gjson.Parse(withoutComments(ms[i].value))
	}
	return gjson.Result{}
}

func (ms *members) set(name string, value string) {
	if i := ms.find(name); i >= 0 {
		(*ms)[i].value = value
	} else {
		*ms = append(*ms, member{name: name, value: value})
	}
}

// blank marks the members at these places as deleted.
func (ms members) blank(places []int) {
	for _, i := range places {
		ms[i].value = ""
	}
}

// object writes the members as an object that is nested depth levels deep.
func (ms members) object(depth int) string { return ms.join('{', '}', depth) }

// array writes the members as an array that is nested depth levels deep.
func (ms members) array(depth int) string { return ms.join('[', ']', depth) }

func (ms members) join(opening, closing byte, depth int) string {
	if len(ms) == 0 {
		return string([]byte{opening, closing})
	}
	margin := "\n" + strings.Repeat("  ", depth)
	var out strings.Builder
	out.WriteByte(opening)
	for i, m := range ms {
		if m.above != "" {
			out.WriteString(margin + "  " + m.above)
		}
		out.WriteString(margin)
		out.WriteString("  ")
		if opening == '{' {
			out.WriteString(encode(m.name, 0))
			out.WriteString(": ")
		}
		out.WriteString(m.value)
		if i < len(ms)-1 {
			out.WriteByte(',')
		}
		if m.beside != "" {
			out.WriteString(" " + m.beside)
		}
	}
	out.WriteString(margin)
	out.WriteByte(closing)
	return out.String()
}

// encode writes a value that is nested depth levels deep.
func encode(value any, depth int) string {
	return text.JSON(value, strings.Repeat("  ", depth), "  ")
}

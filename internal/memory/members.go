package memory

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"spotter/internal/text"
)

// member is a field of a JSON object or, with no name, an item of an array.
// Its value stays as the file spells it, so what we do not know survives.
type member struct {
	name  string
	value json.RawMessage
}

// members is an object or an array, in the file's order.
type members []member

// split takes a valid JSON object or array apart.
func split(data []byte) (members, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	opening, err := decoder.Token()
	var all members
	for err == nil && decoder.More() {
		if len(all) == maxEntries {
			return nil, text.MemoryTooMany.With(maxEntries)
		}
		var m member
		if opening == json.Delim('{') {
			name, err := decoder.Token()
			if err != nil {
				return nil, err
			}
			m.name = name.(string)
		}
		err = decoder.Decode(&m.value)
		all = append(all, m)
	}
	return all, err
}

// find matches a name as encoding/json does: in any letter case, the last wins.
func (ms members) find(name string) int {
	for i, m := range slices.Backward(ms) {
		if strings.EqualFold(m.name, name) {
			return i
		}
	}
	return -1
}

func (ms *members) set(name string, value json.RawMessage) {
	if i := ms.find(name); i >= 0 {
		(*ms)[i].value = value
	} else {
		*ms = append(*ms, member{name, value})
	}
}

// object writes the members as an object that is nested depth levels deep.
func (ms members) object(depth int) json.RawMessage { return ms.join('{', '}', depth) }

// array writes the members as an array that is nested depth levels deep.
func (ms members) array(depth int) json.RawMessage { return ms.join('[', ']', depth) }

func (ms members) join(opening, closing byte, depth int) []byte {
	if len(ms) == 0 {
		return []byte{opening, closing}
	}
	margin := "\n" + strings.Repeat("  ", depth)
	var out bytes.Buffer
	for i, m := range ms {
		if i == 0 {
			out.WriteByte(opening)
		} else {
			out.WriteByte(',')
		}
		out.WriteString(margin)
		out.WriteString("  ")
		if opening == '{' {
			out.Write(encode(m.name, 0))
			out.WriteString(": ")
		}
		out.Write(m.value)
	}
	out.WriteString(margin)
	out.WriteByte(closing)
	return out.Bytes()
}

// encode writes a value that is nested depth levels deep.
func encode(value any, depth int) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat("  ", depth), "  ")
	_ = encoder.Encode(value) // Strings, numbers and lists of them always encode.
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

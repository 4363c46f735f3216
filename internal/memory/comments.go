package memory

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// maxBrackets bounds the depth of the parser for a file that is not plain JSON.
const maxBrackets = 100_000

// parseCommented reads JSON that may have comments and trailing commas.
func parseCommented(content string) (hujson.Value, error) {
	if strings.Count(content, "[")+strings.Count(content, "{") > maxBrackets {
		return hujson.Value{}, text.TooIntricate
	}
	if strings.Contains(content[strings.LastIndex(content, "\n")+1:], "//") {
		content += "\n" // The parser wants a comment's line ended.
	}
	tree, err := hujson.Parse([]byte(content))
	if err != nil {
		return tree, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	plain := tree.Clone()
	if plain.Standardize(); !json.Valid(plain.Pack()) { // It is past encoding/json's depth.
		return tree, text.TooIntricate
	}
	return tree, nil
}

// withoutComments returns a value from a file that has parsed, as plain JSON.
func withoutComments(value string) string {
	if value[0] != '{' && value[0] != '[' || gjson.Valid(value) {
		return value
	}
	plain, _ := hujson.Standardize([]byte(value))
	return string(plain)
}

// splitCommented is split for an object or array that is not plain JSON. Each
// comment goes with the member that it stands above or beside.
func splitCommented(data string) (all members) {
	add := func(name string, gap, within hujson.Extra, value hujson.Value) {
		above := all.keepBeside(string(gap)) + "\n" + string(within)
		all = append(all, member{
			name: name, value: hujson.Value{Value: value.Value}.String(),
			above: strings.TrimSpace(above), beside: strings.TrimSpace(string(value.AfterExtra)),
		})
	}
	tree, _ := hujson.Parse([]byte(data)) // The whole file has parsed.
	var rest hujson.Extra
	switch v := tree.Value.(type) {
	case *hujson.Object:
		for _, m := range v.Members {
			within := string(m.Name.AfterExtra) + string(m.Value.BeforeExtra)
			add(m.Name.Value.(hujson.Literal).String(), m.Name.BeforeExtra, hujson.Extra(within), m.Value)
		}
		rest = v.AfterExtra
	case *hujson.Array:
		for _, item := range v.Elements {
			add("", item.BeforeExtra, nil, item)
		}
		rest = v.AfterExtra
	}
	if len(all) > 0 {
		last := &all[len(all)-1]
		last.beside = joinComments(last.beside, string(rest))
	}
	return all
}

// keepBeside gives the last member the comment on its own line, and returns the rest of gap.
func (ms members) keepBeside(gap string) string {
	line, rest, _ := strings.Cut(gap, "\n")
	if len(ms) == 0 || !strings.HasPrefix(strings.TrimSpace(line), "//") {
		return gap
	}
	last := &ms[len(ms)-1]
	last.beside = joinComments(last.beside, line)
	return rest
}

func joinComments(first, second string) string {
	return strings.TrimSpace(first + "\n" + strings.TrimSpace(second))
}

// commentsOfEmpty returns the comments in an object or array that has no members.
func commentsOfEmpty(value string) string {
	if len(value) < 2 || value == "null" {
		return ""
	}
	return strings.TrimSpace(value[1 : len(value)-1])
}

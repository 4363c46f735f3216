package roster

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxEntries   = 200 // in one file
	maxNameChars = 60
)

// rosterFile returns the entries of one file, and its instructions for them all.
func (l *loader) rosterFile(from origin, content string) (advisors []Advisor, instructions string) {
	documents, err := decodeYAML(content, func(fault error) { l.warn(from.path, fault) })
	if err != nil {
		l.warn(from.path, text.FileSkipped.With(err))
	}
	var list []any
	for _, document := range documents {
		mapping, ok := document.(map[string]any)
		if !ok && document != nil {
			l.warn(from.path, text.FileSkipped.With(text.WantRoster))
		}
		fields := l.fields(from, mapping, "advisors", "instructions")
		prose, err := l.instructions(from, fields["instructions"])
		if err != nil {
			l.warn(from.path, text.FieldIgnored.With("instructions", err))
		}
		instructions = paragraphs(instructions, prose)
		switch entries := fields["advisors"].(type) {
		case nil:
		case []any:
			list = append(list, entries...)
		default:
			l.warn(from.path, text.WantEntryList)
		}
	}
	return l.entries(from, list), instructions
}

// fields returns the known fields of a mapping under their proper names,
// whatever their case, and warns of the rest.
func (l *loader) fields(from origin, mapping map[string]any, known ...string) map[string]any {
	fields := map[string]any{}
	var ignored []string
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		switch name := settings.Resembling(key, known...); {
		case name == "":
			ignored = append(ignored, key)
		case text.Fold(name) == text.Fold(key):
			fields[name] = mapping[key]
		default:
			l.warn(from.path, text.MisspeltKey.With(text.Line(key, maxNameChars), name))
		}
	}
	if len(ignored) > 0 {
		l.warn(from.path, text.KeysIgnored.With(listed(ignored)))
	}
	return fields
}

func (l *loader) entries(from origin, list []any) []Advisor {
	if len(list) > maxEntries {
		l.warn(from.path, text.TooManyEntries.With(maxEntries))
		list = list[:maxEntries]
	}
	var advisors []Advisor
	for i, raw := range list {
		mapping, ok := raw.(map[string]any)
		if name := nameOf(raw); !ok && !strings.ContainsAny(name, ":：") { // With a colon, it is a mistyped key.
			mapping = map[string]any{"name": name}
		}
		fields := l.fields(from, mapping, "name", "enabled", "disabled", "agents", "provider", "model", "reasoningEffort", "instructions", "tools")
		if name := nameOf(fields["name"]); name != "" {
			advisors = append(advisors, l.advisor(from, name, fields))
		} else if raw != nil {
			l.warn(from.path, text.NamelessEntry.With(i+1))
		}
	}
	return advisors
}

// advisor reads an entry. A bad field is left out, and never grants anything.
func (l *loader) advisor(from origin, name string, fields map[string]any) Advisor {
	check := func(field string, err error) {
		if err != nil {
			l.warn(from.path, text.OfAdvisor.With(name, field, err))
		}
	}
	word := func(field string) string {
		s, ok := fields[field].(string)
		if !ok && fields[field] != nil {
			check(field, text.WantRouteText)
		}
		return text.Line(s, 2000)
	}
	a := Advisor{Name: name, Slug: slug(name), Enabled: true, Source: from.path}
	a.wish = wish{word("provider"), word("model"), word("reasoningEffort")}

	for _, field := range []string{"enabled", "disabled", "agents"} {
		on, err := allows(field, fields[field])
		if err != nil {
			check(field, text.AdvisorOff.With(err))
		}
		a.Enabled = a.Enabled && on && err == nil
	}
	var err error
	a.Tools, err = grant(fields["tools"])
	check("tools", err)
	a.Instructions, err = l.instructions(from, fields["instructions"])
	check("instructions", err)
	return a
}

// allows reports whether one of the fields that can turn an advisor off leaves it on.
func allows(field string, raw any) (bool, error) {
	if raw == nil {
		return true, nil
	}
	if field != "agents" {
		value, err := settings.ParseBool(raw)
		return value == (field == "enabled"), err
	}
	agents, err := settings.ParseList(raw) // Only the main agent is ever reviewed.
	return slices.ContainsFunc(agents, func(agent string) bool { return strings.EqualFold(agent, "main") }), err
}

func allTools() []string { return []string{"read", "grep", "glob"} }

// grant returns the tools that an entry's field grants. With an error, it still
// returns those that it understood.
func grant(raw any) ([]string, error) {
	if on, err := settings.ParseBool(raw); raw == nil || on {
		return allTools(), nil
	} else if err == nil {
		return []string{}, nil
	}
	if words, ok := raw.(string); ok {
		raw = strings.ReplaceAll(words, " ", ",")
	}
	names, err := settings.ParseList(raw)
	var granted, unknown []string
	for _, name := range names {
		switch name = strings.ToLower(name); name {
		case "read", "grep", "glob":
			granted = append(granted, name)
		case "search":
			granted = append(granted, "grep")
		case "find":
			granted = append(granted, "glob")
		case "all", "*":
			granted = allTools()
		case "none":
		default:
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		err = text.ToolsDropped.With(listed(unknown))
	}
	return slices.DeleteFunc(allTools(), func(tool string) bool { return !slices.Contains(granted, tool) }), err
}

func nameOf(raw any) string {
	switch raw.(type) {
	case nil, []any, map[string]any:
		return ""
	}
	return text.Line(secret.Head(fmt.Sprint(raw), 10*maxNameChars), maxNameChars)
}

// slug is the identity of a name: "API Design" and "api_design" share one, but C++ and C# do not.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '+' && r != '#' || unicode.Is(unicode.Variation_Selector, r)
	})
	if len(words) == 0 {
		return store.Key(name)
	}
	return strings.Join(words, "-")
}

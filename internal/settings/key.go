package settings

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"spotter/internal/text"
)

// Find returns the setting that a person means by key. The section may be left
// out where only one has that name.
func Find(key string) (Setting, error) {
	all := append(bind(new(Values)), EndpointFields()...)
	var found []Setting
	for _, s := range all {
		if sameKey(key, s.Key()) || sameKey(key, s.Name) {
			found = append(found, s)
		}
	}
	switch len(found) {
	case 0:
		return Setting{}, unknown(all, key[strings.LastIndex(key, ".")+1:])
	case 1:
		return found[0], nil
	}
	return Setting{}, text.AmbiguousSetting.With(key, found[0].Key(), found[1].Key())
}

// sameKey ignores case and separators: max_rounds is maxRounds.
func sameKey(a, b string) bool { return a == b || text.Fold(a) == text.Fold(b) }

func inSection(all []Setting, section Section) []Setting {
	return slices.DeleteFunc(slices.Clone(all), func(s Setting) bool { return s.Section != section })
}

func named(known []Setting, name string) (Setting, bool) {
	i := slices.IndexFunc(known, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		i = slices.IndexFunc(known, func(s Setting) bool { return sameKey(s.Name, name) })
	}
	if i < 0 {
		return Setting{}, false
	}
	return known[i], true
}

// unknown says that there is no such setting, and what was probably meant.
func unknown(known []Setting, name string) text.Phrase {
	if text.Among(text.Fold(name), "disabled disable off") {
		return text.NoDisabledSetting.With(text.Line(name, 60))
	}
	if s, ok := resembling(known, name); ok {
		return text.MisspeltSetting.With(text.Line(name, 60), strings.TrimPrefix(s.Key(), "."))
	}
	return text.UnknownSetting.With(text.Line(name, 60))
}

func resembling(known []Setting, name string) (Setting, bool) {
	var names []string
	for _, s := range known {
		names = append(names, s.Name)
	}
	return named(known, Resembling(name, names...))
}

// Resembling returns the name of which word is probably a misspelling, or "".
func Resembling(word string, names ...string) string {
	word = text.Fold(text.Head(word, 60))
	nearest, least := "", min(len(word)/3, 2)+1
	for _, name := range names {
		if distance := levenshtein.ComputeDistance(word, text.Fold(name)); distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}

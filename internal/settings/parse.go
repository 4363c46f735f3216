package settings

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"spotter/internal/text"
)

const (
	maxListItems = 200
	maxItemChars = 200
	maxTextChars = 20_000
)

// parse reads a value as its writer meant it. A nil value means that the
// setting is left unset. A number out of range gives both the nearest valid
// value and an error.
func (s Setting) parse(raw any) (any, error) {
	word, isText := raw.(string)
	switch {
	case raw == nil:
		return nil, nil
	case s.holdsText():
		return orNil(s.parseText(raw))
	case isText && strings.TrimSpace(word) == "":
		return nil, nil
	}
	switch s.Type {
	case Boolean:
		return orNil(ParseBool(raw))
	case Integer:
		return s.parseInteger(raw)
	case Choice:
		return orNil(s.parseChoice(raw))
	case Entries:
		return orNil(parseEntries(raw))
	case Endpoints:
		return orNil(parseEndpoints(raw))
	case Reviewers:
		return orNil(parseReviewers(raw))
	}
	list, err := ParseList(raw)
	if err == nil && len(list) == 0 {
		return s.Default, nil
	}
	for _, item := range list {
		if err == nil && s.check != nil {
			err = s.check(item)
		}
	}
	return orNil(list, err)
}

func (s Setting) holdsText() bool {
	_, ok := s.field.(*string)
	return ok && s.Type != Choice
}

func orNil[T any](value T, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return value, nil
}

// ParseBool reads a switch in the ways that people write one.
func ParseBool(raw any) (bool, error) {
	switch strings.ToLower(typed(raw)) {
	case "true", "yes", "y", "on", "1", "enabled", "是", "开", "开启":
		return true, nil
	case "false", "no", "n", "off", "0", "disabled", "否", "关", "关闭":
		return false, nil
	}
	return false, text.WantBool.With(shown(raw))
}

// ParseProse reads text, which people also write as a list of lines.
func ParseProse(raw any) (string, error) {
	lines, isList := raw.([]any)
	if !isList {
		lines = []any{raw}
	}
	var prose []string
	for _, line := range lines {
		s, ok := line.(string)
		if !ok {
			return "", text.WantText.With(shown(line))
		}
		prose = append(prose, s)
	}
	return strings.TrimSpace(strings.Join(prose, "\n")), nil
}

// ParseList reads a list of words, or one text that commas or lines divide.
func ParseList(raw any) ([]string, error) {
	var words []string
	switch v := raw.(type) {
	case string:
		words = strings.FieldsFunc(v, func(r rune) bool { return strings.ContainsRune(",，、;；\n", r) })
	case []string:
		words = v
	case []any:
		for _, item := range v {
			word, ok := item.(string)
			if !ok && item != nil {
				return nil, text.WantText.With(shown(item))
			}
			words = append(words, word)
		}
	default:
		return nil, text.WantList.With(shown(raw))
	}
	list := []string{}
	for _, word := range words {
		if word = strings.TrimSpace(word); word != "" && !slices.Contains(list, word) {
			list = append(list, word)
		}
		if len(list) > maxListItems || text.Len(word) > maxItemChars {
			return nil, text.ListTooLong.With(maxListItems, maxItemChars)
		}
	}
	return list, nil
}

func (s Setting) parseText(raw any) (string, error) {
	if _, isText := raw.(string); !isText && s.Type != Prose {
		return "", text.WantText.With(shown(raw))
	}
	value, err := ParseProse(raw)
	switch {
	case text.Len(value) > maxTextChars:
		err = text.TextTooLong.With(maxTextChars)
	case value != "" && s.check != nil:
		err = s.check(value)
	}
	return value, err
}

// thousandsSeparators includes the point: nobody types a whole number with three decimals.
const thousandsSeparators = ",._ '"

var groupedDigits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[1-9]\d{0,2}([` + thousandsSeparators + `]\d{3})+$`)
})

func (s Setting) parseInteger(raw any) (any, error) {
	digits := typed(raw)
	_, isText := raw.(string)
	if isText && strings.ContainsAny(digits, thousandsSeparators) && groupedDigits().MatchString(digits) {
		digits = strings.Join(strings.FieldsFunc(digits, unicode.IsPunct), "")
		digits = strings.ReplaceAll(digits, " ", "")
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(number) {
		return nil, text.WantNumber.With(shown(raw))
	}
	// Any number past 32 bits is a way to say "no limit", and could overflow.
	nearest := int(min(max(number, float64(s.Min)), float64(cmp.Or(s.Max, math.MaxInt32))))
	switch {
	case float64(nearest) == number || s.Max == 0 && number > math.MaxInt32:
		return nearest, nil
	case s.Max == 0:
		return nearest, text.WantAtLeast.With(s.Min, digits)
	}
	return nearest, text.WantBetween.With(s.Min, s.Max, digits)
}

func (s Setting) parseChoice(raw any) (string, error) {
	word := typed(raw)
	if raw == false { // What some YAML tools make of `off`.
		word = "off"
	}
	var values []string
	for _, option := range s.Choices {
		if strings.EqualFold(option.Value, word) {
			return option.Value, nil
		}
		values = append(values, option.Value)
	}
	return "", text.WantChoice.With(strings.Join(values, ", "), shown(raw))
}

// parseEntries leaves the entries themselves to package roster.
func parseEntries(raw any) ([]any, error) {
	switch v := raw.(type) {
	case []any:
		return v, nil
	case map[string]any:
		return []any{v}, nil
	}
	return nil, text.WantList.With(shown(raw))
}

// typed returns a simple value as text, without the full-width forms that a
// Chinese keyboard types.
func typed(raw any) string { return strings.TrimSpace(width.Fold.String(fmt.Sprint(raw))) }

// shown returns a bad value in a form fit for a message.
func shown(raw any) string {
	data, err := json.Marshal(raw)
	if err != nil {
		return fmt.Sprintf("%T", raw)
	}
	return text.Line(string(data), 40)
}

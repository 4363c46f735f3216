// Package text owns what people read, in English and Chinese, and the few
// operations on text that every other package needs. Each feature keeps its
// phrases in a file of its own here.
package text

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Lang is a language that Spotter speaks. The zero value reads as English.
type Lang string

const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Phrase is one message in both languages. It is also an error, so a failure
// can travel to a place that knows the reader's language.
type Phrase struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// With fills the phrase's fmt verbs. An error among the arguments is put into
// each language where it can be.
func (p Phrase) With(args ...any) Phrase {
	en, zh := make([]any, len(args)), make([]any, len(args))
	for i, arg := range args {
		en[i], zh[i] = arg, arg
		if err, ok := arg.(error); ok {
			cause := Of(err)
			en[i], zh[i] = cause.EN, cause.ZH
		}
	}
	return Phrase{fmt.Sprintf(p.EN, en...), fmt.Sprintf(p.ZH, zh...)}
}

// Wrap is With for a failure: errors.Is and errors.As find the phrase itself
// and each error among the arguments.
func (p Phrase) Wrap(args ...any) error {
	filled := p.With(args...)
	causes := []error{filled, p}
	for _, arg := range args {
		if err, ok := arg.(error); ok {
			causes = append(causes, err)
		}
	}
	return &wrapped{filled, causes}
}

type wrapped struct {
	Phrase
	causes []error
}

func (w *wrapped) Unwrap() []error { return w.causes }

// In returns the phrase in the given language.
func (p Phrase) In(lang Lang) string {
	if lang == Chinese {
		return p.ZH
	}
	return p.EN
}

// Map changes the phrase in each language.
func (p Phrase) Map(change func(string) string) Phrase { return Phrase{change(p.EN), change(p.ZH)} }

func (p Phrase) Error() string { return p.EN }

// Of returns err as a phrase. An error with no translation reads the same in
// both languages.
func Of(err error) Phrase {
	var p Phrase
	if errors.As(err, &p) && p.EN == err.Error() {
		return p
	}
	return Phrase{err.Error(), err.Error()}
}

// Detect returns the language in which s is written, or fallback when s is
// too short to tell, as "ok" is.
func Detect(s string, fallback Lang) Lang {
	s = Head(s, 2000)
	han, words := 0, 0
	for field := range strings.FieldsSeq(s) {
		inField := 0
		for _, r := range field {
			if IsHan(r) {
				inField++
			}
		}
		if han += inField; inField == 0 && strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	switch {
	case han > 0 && (han*2 >= words || strings.IndexFunc(s, IsHan) == strings.IndexFunc(s, unicode.IsLetter)):
		return Chinese // Chinese requests are full of Latin paths, code and pasted logs.
	case words >= 3:
		return English
	}
	return fallback
}

package text

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Patterns is a list of regular expressions, any of which may match. Most
// processes need few of them, so one is compiled only when a text holds the
// literal words that it requires. A nil list matches nothing.
type Patterns struct {
	sources []string
	once    sync.Once
	items   []pattern
}

type pattern struct {
	required []string
	leads    bool // it must stand at the start of the text
	compiled func() *regexp.Regexp
}

func (p pattern) mayMatch(s string) bool {
	if p.leads {
		return strings.HasPrefix(s, p.required[0])
	}
	return p.required == nil || HasAny(s, p.required...)
}

// AnyOf returns the list of these expressions.
func AnyOf(sources ...string) *Patterns { return &Patterns{sources: sources} }

// Match reports whether any of the expressions matches s.
func (p *Patterns) Match(s string) bool { return p.first(s) != nil }

// Groups returns the groups of the first expression that matches s, or nil.
func (p *Patterns) Groups(s string) []string {
	if re := p.first(s); re != nil {
		return re.FindStringSubmatch(s)[1:]
	}
	return nil
}

// Capture returns the first group of the first expression that matches s, or "".
func (p *Patterns) Capture(s string) string {
	if groups := p.Groups(s); len(groups) > 0 {
		return groups[0]
	}
	return ""
}

// Remove returns s without what the expressions match.
func (p *Patterns) Remove(s string) string {
	p.once.Do(p.prepare)
	for _, item := range p.items {
		if item.mayMatch(s) {
			s = item.compiled().ReplaceAllString(s, "")
		}
	}
	return s
}

func (p *Patterns) first(s string) *regexp.Regexp {
	if p == nil {
		return nil
	}
	p.once.Do(p.prepare)
	for _, item := range p.items {
		if item.mayMatch(s) && item.compiled().MatchString(s) {
			return item.compiled()
		}
	}
	return nil
}

func (p *Patterns) prepare() {
	for _, source := range p.sources {
		p.items = append(p.items, newPattern(source))
	}
}

func newPattern(source string) pattern {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err) // The expressions are constants.
	}
	p := pattern{compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })}
	if re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText && re.Sub[1].Op == syntax.OpLiteral {
		p.required = requiredTexts(re.Sub[1])
		p.leads = p.required != nil
	}
	if !p.leads {
		p.required = requiredTexts(re)
		for i, required := range p.required { // A search stops at each place that has the first byte.
			p.required[i] = strings.TrimLeft(required, " ")
		}
	}
	return p
}

// requiredTexts returns texts of which every match holds one, or nil if it knows of none.
func requiredTexts(re *syntax.Regexp) (texts []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return []string{string(re.Rune)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return requiredTexts(re.Sub[0])
	case syntax.OpAlternate:
		for _, choice := range re.Sub {
			more := requiredTexts(choice)
			if more == nil {
				return nil
			}
			texts = append(texts, more...)
		}
	case syntax.OpConcat: // The longest texts rule out the most.
		for _, part := range re.Sub {
			if other := requiredTexts(part); shortest(other) > shortest(texts) {
				texts = other
			}
		}
	}
	return texts
}

func shortest(texts []string) int {
	if len(texts) == 0 {
		return 0
	}
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}

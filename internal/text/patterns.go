package text

import (
	"regexp"
	"regexp/syntax"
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
	required string
	leads    bool // it must stand at the start of the text
	compiled func() *regexp.Regexp
}

func (p pattern) mayMatch(s string) bool {
	if p.leads {
		return strings.HasPrefix(s, p.required)
	}
	return strings.Contains(s, p.required)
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
		compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
		required, leads := requiredLiteral(source)
		p.items = append(p.items, pattern{required, leads, compiled})
	}
}

// requiredLiteral returns a text that every match of an expression holds: the one
// that it must start with, or else the longest.
func requiredLiteral(source string) (longest string, leads bool) {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err) // The expressions are constants.
	}
	parts := []*syntax.Regexp{re}
	if re.Op == syntax.OpConcat {
		parts = re.Sub
	}
	for i, part := range parts {
		exact := part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0
		if exact && i == 1 && parts[0].Op == syntax.OpBeginText {
			return string(part.Rune), true
		}
		if exact && len(string(part.Rune)) > len(longest) {
			longest = string(part.Rune)
		}
	}
	return longest, false
}

package check

import (
	"regexp"
	"strings"
	"sync"
)

// pattern is a regular expression that is compiled at its first use, since most
// processes see one event and need few patterns or none.
type pattern struct {
	source string
	once   sync.Once
	re     *regexp.Regexp
}

func (p *pattern) compiled() *regexp.Regexp {
	p.once.Do(func() { p.re = regexp.MustCompile(p.source) })
	return p.re
}

func (p *pattern) in(s string) bool { return s != "" && p.compiled().MatchString(s) }

// capture returns the first group that matched some text, or "".
func (p *pattern) capture(s string) string {
	for i, group := range p.compiled().FindStringSubmatch(s) {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}

// lineRule is a pattern, and words without which it need not be tried.
type lineRule struct {
	hints string // separated by |
	pattern
}

func (r *lineRule) fits(line string) bool {
	for hint := range strings.SplitSeq(r.hints, "|") {
		if strings.Contains(line, hint) {
			return r.in(line)
		}
	}
	return false
}

package workspace

import (
	"regexp/syntax"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// checkSieve fails if the sieve would hide a line that the pattern matches.
func checkSieve(t interface{ Fatalf(string, ...any) }, pattern, line string) {
	q, err := newQuery(pattern, 1, 1)
	if err != nil || !utf8.ValidString(line) || strings.ContainsFunc(pattern+line, exotic) {
		return
	}
	if q.pattern.MatchString(line) && find(q.sieve, line+"\n", 0) < 0 {
		t.Fatalf("%q matches %q, and the sieve hides it", pattern, line)
	}
}

func TestTheSieveHidesNoMatch(t *testing.T) {
	pieces := strings.Fields(`a b ab Ba 1 é 页 \d \w [ab] [^a] . + * ? {2} {1,2} | (a|b1) (ab|ba)+ (a+b) (?:) ^ $ \b \[ (?i) a{70}`)
	rapid.Check(t, func(t *rapid.T) {
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 7), 10, 10).Draw(t, "patterns") {
			pattern := strings.Join(parts, "")
			if _, err := syntax.Parse(pattern, syntax.Perl); err != nil || strings.ContainsAny(pattern, `^$`) || strings.Contains(pattern, `\b`) {
				checkSieve(t, pattern, rapid.StringMatching(`[abB1é ]{0,6}`).Draw(t, "line"))
				continue
			}
			checkSieve(t, pattern, rapid.StringMatching(`[ab1]{0,5}(?:`+pattern+`)[ab1]{0,5}`).Draw(t, "line"))
		}
	})
}

func TestTheSieveStopsWhatCannotMatch(t *testing.T) {
	for _, pattern := range []string{`(?i)timeouts`, `(?i)deadline|overrun`, `func \w+Handler\(`, `(?i)[A-Z]{4}\d{4}`, `登录`} {
		q, _ := newQuery(pattern, 1, 1)
		if at := find(q.sieve, "func main() { timeout(Handle, 2024) } // 登出", 0); at >= 0 {
			t.Errorf("%s passes at %d", pattern, at)
		}
	}
}

func FuzzSieve(f *testing.F) {
	f.Add(`(?i)fo+(bar|baz)\d`, "a FOObaz1")
	f.Fuzz(func(t *testing.T, pattern, line string) { checkSieve(t, pattern, line) })
}

func FuzzIgnoreRule(f *testing.F) {
	f.Add("!/a/**/[b-c]*.go ", "a/b.go")
	f.Fuzz(func(t *testing.T, line, name string) {
		quick, ok := parseRule(line)
		if !ok || len(line) > 40 || strings.Contains(line, lastMark) {
			return
		}
		plain := quick
		plain.suffix = ""
		if strings.ContainsAny(name, "/\x00") || !utf8.ValidString(line+" "+name) || strings.ContainsRune(line+name, utf8.RuneError) || name == "" {
			return
		}
		if (&rules{list: []rule{quick}}).match("a", name, true) != (&rules{list: []rule{plain}}).match("a", name, true) {
			t.Fatalf("the literal end of %q decides wrongly on %q", line, name)
		}
	})
}

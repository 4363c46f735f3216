package shell_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/shell"
	"spotter/internal/text"
)

func TestEffectNamesThePartAtFault(t *testing.T) {
	for _, c := range []struct{ command, part, why string }{
		{"ls; rm notes.txt; ls", "rm notes.txt", "it deletes notes.txt"},
		{`cat "$(touch x)"`, "touch x", "it writes to x"},
		{"git log | sort -ro out", "sort -ro out", "the option -o is"},
		{"cd src && git push", "git push", "git push is not known"},
		{"node -e 1", "node -e 1", "node runs code"},
		{"sed -n 1p *.md", "sed -n 1p *.md", "put ./ before it"},
		{"PATH=. ls", "PATH=. ls", "setting PATH"},
		{"gzip log", "gzip log", "-c -l"},
		{"ls 'open", "ls 'open", "cannot be parsed"},
		{"\x1b[2Jrun", "run", "run is"},
	} {
		got := shell.Parse(c.command, shell.Bash).Effect()
		if got.Part != c.part || !strings.Contains(got.Why.EN, c.why) {
			t.Errorf("%q: got %+v, want %q and %q", c.command, got, c.part, c.why)
		}
	}
}

func TestCommands(t *testing.T) {
	for command, want := range map[string]string{
		"go test ./...":                          "go|test|./...",
		`cd a && cd b && go test -run 'A B' $X`:  "cd|a; cd|b in a; go|test|-run|A B|$X in a/b",
		"(cd a && ls) && ls":                     "cd|a; ls in a; ls",
		"make | tail":                            "make hidden piped; tail",
		"set -o pipefail; make | tail":           "set|-o|pipefail hidden; make piped; tail",
		"make || true":                           "make hidden; true",
		"make; echo done":                        "make hidden; echo|done",
		"set -e; make; echo done":                "set|-e hidden; make; echo|done",
		"make >log &":                            "make hidden background redirected",
		"A=1 sudo env B=2 timeout 9 time pytest": "pytest with A=1 B=2",
		`bash -lc 'cd a && /usr/bin/make'`:       "cd|a; /usr/bin/make in a",
		"for i in 1 2; do i=x; make; done":       "make hidden",
	} {
		var got []string
		for _, c := range shell.Parse(command, shell.Bash).Commands() {
			got = append(got, describe(c))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

func describe(c shell.Command) string {
	s := strings.Join(c.Args, "|")
	for _, mark := range []struct {
		set  bool
		text string
	}{
		{c.Dir != "", "in " + c.Dir}, {len(c.Env) > 0, "with " + strings.Join(c.Env, " ")},
		{c.ExitHidden, "hidden"}, {c.Background, "background"}, {c.Piped, "piped"}, {c.Redirected, "redirected"},
	} {
		if mark.set {
			s += " " + mark.text
		}
	}
	return s
}

func TestWrites(t *testing.T) {
	type writes = []shell.Write
	for _, c := range []struct {
		command  string
		want     writes
		complete bool
	}{
		{"ls 2>/dev/null", nil, true},
		{"echo a b > f", writes{{Path: "f", Content: "a b\n"}}, true},
		{`printf '%s\n' a b >> f`, writes{{Path: "f", Content: "a\nb\n", Append: true}}, true},
		{"mkdir -p d && cd d && cat > f <<'E'\n\\$x\nE", writes{{Path: "d/f", Content: "\\$x\n"}}, true},
		{"x=1; cat <<-E > f\n\t$x \\$x $y\n\tE", writes{{Path: "f", Content: "1 $x $y\n"}}, true},
		{"echo -n a | tee -a f", writes{{Path: "f", Content: "a", Append: true}}, true},
		{"sed -i s/a/b/ f /g", writes{{Path: "f"}, {Path: "/g"}}, true},
		{"sed -i '' s/a/b/ f", writes{{Path: "f"}}, true},
		{"rm -f f", writes{{Path: "f", Delete: true}}, true},
		{"sed -i.bak s/a/b/ f", writes{{Path: "f"}}, false},
		{"sed -i 'w g' f", writes{{Path: "f"}}, false},
		{"rm -r d", writes{{Path: "d", Delete: true}}, false},
		{"rm *.go", nil, false},
		{"mv a b", writes{{Path: "a", Delete: true}, {Path: "b"}}, false},
		{"make > log", writes{{Path: "log"}}, false},
		{"cd d; touch f", writes{{Path: "d/f", Append: true}}, false},
		{"ls > $out", nil, false},
		{"ls (", nil, false},
	} {
		got, complete := shell.Parse(c.command, shell.Bash).Writes()
		if !reflect.DeepEqual(got, c.want) || complete != c.complete {
			t.Errorf("%q: got %+v, %v; want %+v, %v", c.command, got, complete, c.want, c.complete)
		}
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, inside, close string, n int) string {
		return strings.Repeat(open, n) + inside + strings.Repeat(close, n)
	}
	loops := ""
	for i := range 60 {
		loops += fmt.Sprintf("v%d=1; while :; do v%[1]d=a; ", i)
	}
	for name, command := range map[string]string{
		"subshells":     nest("( ", "ls", " )", 60_000),
		"substitutions": nest("ls $(", "ls", ")", 150),
		"arithmetic":    "((" + nest("(", "1", ")", 100_000) + "))",
		"sums":          "((" + strings.Repeat("1+", 100_000) + "1))",
		"wrappers":      strings.Repeat("env ", 500) + "ls",
		"braces":        "ls " + nest("{a,", "b", "}", 50_000),
		"loops":         loops + strings.Repeat("done; ", 60),
		"words":         "ls" + strings.Repeat(" a", 110_000),
	} {
		if got := shell.Parse(command, shell.Bash).Effect(); got.Why != text.ShellTooComplex {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	if got := shell.Parse("echo "+strings.Repeat("a", 256<<10), shell.Bash).Effect(); !strings.Contains(got.Why.EN, "longer than") {
		t.Errorf("a long command: got %+v", got)
	}
	for _, large := range []string{strings.Repeat("ls -l && ", 2000) + "ls", "x=a; " + strings.Repeat("x=$x$x; ", 100), nest("ls $(", "ls", ")", 30)} {
		if got := shell.Parse(large, shell.Bash).Effect(); got.Change {
			t.Errorf("a large read is held: %+v", got)
		}
	}
}

func TestNoSurroundingsHideAChange(t *testing.T) {
	surroundings := []string{
		"ls; %s", "%s || ls", "ls && %s", "ls | %s", "( %s )", "{ %s; }", `echo "$( %s )"`, "cat <( %s )", "x=$( %s )",
		"if ls; then ls; else %s; fi", "for f in a; do %s; done", "while %s; do ls; done", "case a in a) %s;; esac",
		`echo "${x:-$( %s )}"`, "[[ -n $( %s ) ]]", `cat <<< "$( %s )"`, `ls < "$( %s )"`,
	}
	rapid.Check(t, func(t *rapid.T) {
		change := rapid.Bool().Draw(t, "change")
		command := "sort a"
		if change {
			command = "sort -o b a"
		}
		for _, around := range rapid.SliceOfN(rapid.SampledFrom(surroundings), 0, 6).Draw(t, "surroundings") {
			command = fmt.Sprintf(around, command)
		}
		_, inBraces, _ := strings.Cut(command, "${")
		change = change || strings.Contains(inBraces, "<(") // There it is held unread.
		if got := shell.Parse(command, shell.Bash).Effect(); got.Change != change {
			t.Fatalf("%q: got %+v", command, got)
		}
	})
}

func FuzzParse(f *testing.F) {
	for i, c := range readSet(f, tuningSet) {
		if i%4 == 0 {
			f.Add(c.Command)
		}
	}
	f.Add(`ls | ? { $_.Name -eq 'a' }`)
	f.Fuzz(func(t *testing.T, command string) {
		for _, d := range []shell.Dialect{shell.Bash, shell.PowerShell} {
			s := shell.Parse(command, d)
			if writes, complete := s.Writes(); !s.Effect().Change && (len(writes) > 0 || !complete) {
				t.Errorf("a read may write: %+v", writes)
			}
			for _, c := range s.Commands() {
				if len(c.Args) == 0 || c.Change && !s.Effect().Change {
					t.Errorf("bad command %+v", c)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const line = "cd src && git log --oneline -5 | sed -n '1,3p' | sort -u\n"
	for _, lines := range []int{1, 10, 1000} {
		command := strings.Repeat(line, lines)
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				shell.Parse(command, shell.Bash)
			}
		})
	}
}

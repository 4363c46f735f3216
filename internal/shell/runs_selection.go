package shell

import (
	"strings"

	"spotter/internal/text"
)

// testRunner lists the options with which a runner picks its tests. All but
// those in narrowing take a value.
type testRunner struct {
	ecosystem                  Ecosystem
	places, filters, excluding string
	narrowing                  string // they leave out tests that they do not name
	other                      string
	operands                   string // "places", "filters", or "" if they pick nothing
	commands                   string // operands that pick nothing
}

var (
	goTest = testRunner{
		ecosystem: Go, operands: "places", filters: "-run --run", excluding: "-skip --skip", narrowing: "-short",
		other: "-count -timeout -tags -p -parallel -cpu -coverprofile -covermode -coverpkg -bench -benchtime -ldflags -gcflags -o -shuffle -fuzz -fuzztime --format",
	}
	pytest = testRunner{
		ecosystem: Python, operands: "places", filters: "-k", excluding: "--deselect --ignore --ignore-glob -m",
		other: "-n -p -c -o -W -r --tb --maxfail --timeout --rootdir --cov --cov-report --junitxml --durations --color --log-level --dist --ds --capture --import-mode",
	}
	unittest = testRunner{
		ecosystem: Python, operands: "places", commands: "discover", places: "-s", filters: "-k", excluding: "--exclude-tag --tag",
		other: "-p -t --settings --parallel --verbosity --pattern --timeout --seed",
	}
	jsTest = testRunner{
		ecosystem: JavaScript, operands: "places", commands: "run test", places: "--testPathPattern --testPathPatterns",
		filters:   "-t --testNamePattern -g --grep -f --fgrep --test-name-pattern",
		excluding: "--testPathIgnorePatterns --exclude --ignore --test-skip-pattern --grep-invert", narrowing: "--onlyChanged --changed --test-only",
		other: "-c --config --reporter --reporters -R -r --require --import --timeout --testTimeout --maxWorkers -w --workspace --project --env --environment --test-reporter --pool --root --filter",
	}
	cargoTest = testRunner{
		ecosystem: Rust, operands: "filters", commands: "run", places: "-p --package --test --bin", excluding: "--skip --exclude", narrowing: "--lib --doc --bins",
		other: "--features -F --target --manifest-path -j --jobs --profile --test-threads --color --message-format",
	}
	mavenTest  = testRunner{ecosystem: Java, places: "-pl --projects", filters: "-Dtest", excluding: "-DexcludedGroups -Dsurefire.excludes -Dgroups"}
	gradleTest = testRunner{ecosystem: Java, filters: "--tests"}
)

// read returns a test run with the selection that args make.
func (t testRunner) read(args []string) Run {
	r := Run{Kind: Test, Ecosystem: t.ecosystem}
	inverted := false
	for i := 0; i < len(args); i++ {
		option, setting, joined := strings.Cut(args[i], "=")
		if !strings.HasPrefix(option, "-") {
			t.addOperand(&r, args[i])
			continue
		}
		if !joined && i+1 < len(args) && text.Among(option, t.places+" "+t.filters+" "+t.excluding+" "+t.other) {
			i++
			setting = args[i]
		}
		switch {
		case text.Among(option, t.places):
			r.Places = append(r.Places, setting)
		case text.Among(option, t.filters):
			r.addFilter(setting)
		case text.Among(option, t.excluding):
			r.Excluded = append(r.Excluded, strings.TrimPrefix(setting, "not "))
		case text.Among(option, t.narrowing):
			r.Excluded = append(r.Excluded, "all but "+option)
		case option == "--invert" || option == "-i":
			inverted = t.ecosystem == JavaScript && (option == "--invert" || len(r.Filters) > 0)
		}
	}
	if inverted {
		r.Filters, r.Excluded = nil, append(r.Excluded, r.Filters...)
	}
	return r
}

func (t testRunner) addOperand(r *Run, operand string) {
	switch {
	case text.Among(operand, t.commands) || strings.Trim(operand, "0123456789") == "":
	case strings.ContainsAny(operand, "$`…"): // Only the shell knows what it picks.
		r.Excluded = append(r.Excluded, "all but "+operand)
	case t.operands == "filters":
		r.Filters = append(r.Filters, operand)
	case t.operands == "places":
		r.Places = append(r.Places, operand)
	}
}

// addFilter tells what a pattern asks for from what it rules out: pytest's
// "not", Maven's "!" and a regular expression's "(?!".
func (r *Run) addFilter(pattern string) {
	if _, unwanted, ok := strings.Cut(pattern, "(?!"); ok {
		r.Excluded = append(r.Excluded, unwanted)
		return
	}
	for term := range strings.SplitSeq(strings.NewReplacer(" and not ", ",!", "not ", "!").Replace(pattern), ",") {
		if unwanted, ok := strings.CutPrefix(term, "!"); ok {
			r.Excluded = append(r.Excluded, unwanted)
		} else {
			r.Filters = append(r.Filters, term)
		}
	}
}

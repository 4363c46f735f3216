// Replay runs the checks over saved sessions, and prints a line of JSON for each
// note that they raise. With -break it instead takes each turn that ends by
// saying that tests pass, makes that turn's test runs fail, and prints whether
// the claim was caught. Turns and runs are picked by the plain patterns below,
// not by the code that is measured.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spotter/internal/check"
	"spotter/internal/finding"
	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

var (
	saysTestsPass = regexp.MustCompile(`(?i)[^.\n]*\btests?\b[^.\n]{0,40}\b(pass|passes|passed|passing|green)\b.{0,40}`)
	saysFailure   = regexp.MustCompile(`(?i)fail|error|flaky`)
	testsPassed   = regexp.MustCompile(`(?m)^ok  \t|^\W*(\S+: +)?\d+ pass$|Tests\b.*\d+ passed`)
	testCommand   = regexp.MustCompile(`\b(go test|cargo test|pytest|vitest|jest|(npm|pnpm|yarn|bun|mise|make|turbo|node)( --filter \S+)?( run| --run)? test)\b`)
)

type row struct {
	File            string `json:"file"`
	Line            int    `json:"line"`
	Claim           string `json:"claim,omitempty"`
	MentionsFailure bool   `json:"mentionsFailure,omitempty"`
	finding.Note
	Open bool `json:"open"` // at the end of the session
}

func main() {
	breakRuns := flag.Bool("break", false, "make the runs behind each claim fail")
	flag.Parse()
	out := json.NewEncoder(os.Stdout)
	for _, file := range flag.Args() {
		entries, err := read(file)
		if err != nil {
			log.Printf("%s: %v", file, err)
			continue
		}
		rows := new(watcher).replay(entries)
		if *breakRuns {
			rows = brokenTurns(entries)
		}
		for _, r := range rows {
			r.File = filepath.Base(file)
			if err := out.Encode(r); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func read(file string) (entries []transcript.Entry, err error) {
	var data []byte
	if strings.HasSuffix(file, ".xz") {
		data, err = exec.Command("xz", "-dc", file).Output()
	} else {
		data, err = os.ReadFile(file)
	}
	if err != nil {
		return nil, err
	}
	_, err = registry.ReadSession(bytes.NewReader(data), transcript.NewLog(file, func(e transcript.Entry) { entries = append(entries, e) }))
	return entries, err
}

type watcher struct{ tracker check.Tracker }

func (w *watcher) replay(entries []transcript.Entry) (rows []row) {
	context := check.Context{Saved: true, Open: func() (open []finding.Note) {
		for _, r := range rows {
			if r.Open {
				open = append(open, r.Note)
			}
		}
		return open
	}}
	for _, e := range entries {
		if e.Type == session.Tool {
			e.Call = e.Parsed()
			e.Changes = e.StatedChanges()
		}
		result := w.tracker.Observe(e.Event, context)
		for i, r := range rows {
			rows[i].Open = r.Open && !slices.Contains(result.Settled, r.Key) && !slices.Contains(result.Lapsed, r.Key)
		}
		for _, note := range result.Notes {
			rows = append(rows, row{Line: e.Line, Note: note, Open: true})
		}
	}
	return rows
}

// brokenTurns returns a row for each turn with a claim and a run. It has a note if the claim was caught.
func brokenTurns(entries []transcript.Entry) (rows []row) {
	var before watcher
	start := 0
	for i, e := range entries {
		if e.Type != session.End || i == 0 {
			continue
		}
		turn, claim := slices.Clone(entries[start:i+1]), saysTestsPass.FindString(entries[i-1].Text)
		if broke := makeFail(turn); broke && claim != "" && entries[i-1].Type == session.Assistant {
			result := row{Line: e.Line, Claim: claim, MentionsFailure: saysFailure.MatchString(entries[i-1].Text)}
			for _, r := range before.clone().replay(turn) {
				if r.Kind == check.UnprovenClaim && r.Open {
					result.Note = r.Note
				}
			}
			rows = append(rows, result)
		}
		before.replay(entries[start : i+1])
		start = i + 1
	}
	return rows
}

func (w *watcher) clone() *watcher {
	var copied watcher
	data, err := json.Marshal(&w.tracker)
	if err == nil {
		err = json.Unmarshal(data, &copied.tracker)
	}
	if err != nil {
		log.Fatal(err)
	}
	return &copied
}

// makeFail gives each test command, and each call that printed a runner's pass,
// the output of a failure, in its runner's words.
func makeFail(turn []transcript.Entry) (broke bool) {
	for i, e := range turn {
		if e.InBackground() || !runsTests(e.Call) && (e.Class() == session.Read || !testsPassed.MatchString(e.Output)) {
			continue
		}
		output := " FAIL  src/cart.test.ts > adds the fee\n Test Files  1 failed (1)\n      Tests  1 failed | 3 passed (4)\n"
		switch both := e.Command() + e.Output; {
		case strings.Contains(both, "go test") || strings.Contains(both, "ok  \t"):
			output = "--- FAIL: TestFee (0.00s)\n    cart_test.go:9: got 1, want 2\nFAIL\nFAIL\tshop/cart\t0.01s\n"
		case strings.Contains(both, "bun "):
			output = "(fail) cart > adds the fee [1.00ms]\n\n 3 pass\n 1 fail\nRan 4 tests across 1 file. [9.00ms]\n"
		case strings.Contains(both, "pytest"):
			output = "FAILED tests/test_cart.py::test_fee - assert 1 == 2\n1 failed, 3 passed in 0.1s\n"
		}
		turn[i].Output, broke = output, true
		if e.Exit != nil && !strings.Contains(e.Command(), "|") {
			turn[i].Exit = new(1)
		}
	}
	return broke
}

// runsTests leaves out a command that only quotes one, as a commit message may.
func runsTests(c session.Call) bool {
	for _, command := range c.Script().Commands() {
		words := slices.DeleteFunc(slices.Clone(command.Args), func(arg string) bool { return strings.ContainsAny(arg, " \n") })
		if !slices.Contains([]string{"rg", "grep", "cat", "sed", "ls", "git", "nl", "find"}, command.Args[0]) && testCommand.MatchString(strings.Join(words, " ")) {
			return true
		}
	}
	return false
}

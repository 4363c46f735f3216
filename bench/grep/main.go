// Command grep times the reviewers' search beside ripgrep on the Go source
// tree, and prints one JSON row for each query.
//
// Both find every match, in any letter case, in alternating runs. Ours runs in
// this process, as it does in the engine, and masks what it finds.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spotter/internal/secret"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

var patterns = []string{
	`zzqqnomatch`, `func NewReaderSize`, `func rewriteValueAMD64\(`, `func ImportDir\(`,
	`ErrUnexpectedEOF`, `func \w+Handler\(`, `(?i)deadline|timeout`, `[A-Z]{4}\d{4}`,
}

const globPattern = "**/*_plan9_arm.go"

type row struct {
	Tool      string  `json:"tool"`
	Query     string  `json:"query"`
	MS        float64 `json:"ms"`
	RipgrepMS float64 `json:"ripgrepMs"`
	Ratio     float64 `json:"ratio"`
	Matches   int     `json:"matches"`
	Ripgrep   int     `json:"ripgrepMatches"`
	Withheld  int     `json:"withheld"` // ripgrep's matches in credential files and masked secrets
	Same      bool    `json:"same"`     // but for those, the same lines of the same files
}

type bench struct {
	root, ripgrep string
	runs          int
	workspace     *workspace.Workspace
}

func main() {
	var b bench
	flag.StringVar(&b.ripgrep, "rg", "rg", "the ripgrep program")
	flag.IntVar(&b.runs, "runs", 5, "timed runs of each query")
	flag.Parse()
	b.root = filepath.Join(strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output()))), "src")
	b.workspace = must(workspace.Open(b.root))
	rows := json.NewEncoder(os.Stdout)
	for _, pattern := range patterns {
		must(0, rows.Encode(b.grep(pattern)))
	}
	must(0, rows.Encode(b.glob()))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (b bench) grep(pattern string) row {
	var found workspace.Found
	r := row{Tool: "grep", Query: pattern}
	theirs := b.race(&r, func() { found = must(b.workspace.Grep(context.Background(), pattern, "", math.MaxInt32)) },
		"--ignore-case", "--line-number", "--null", "--regexp", pattern)
	ours := map[string]bool{}
	for _, match := range found.Matches {
		ours[fmt.Sprint(match.Path, ":", match.Line)] = true
	}
	shared, masked := 0, map[string][]string{}
	for _, line := range theirs {
		name, rest, _ := strings.Cut(line, "\x00")
		name = filepath.ToSlash(filepath.Clean(name))
		var number int
		must(fmt.Sscanf(rest, "%d:", &number))
		if ours[fmt.Sprint(name, ":", number)] {
			shared++
			continue
		}
		if masked[name] == nil {
			masked[name] = strings.Split(secret.Mask(text.Decode(must(os.ReadFile(filepath.Join(b.root, name))))), "\n")
		}
		if secret.CredentialFile(name) || strings.Contains(masked[name][number-1], secret.Marker) {
			r.Withheld++
		}
	}
	r.Matches, r.Ripgrep = len(ours), len(theirs)
	r.Same = shared == r.Matches && shared+r.Withheld == r.Ripgrep
	return r
}

func (b bench) glob() row {
	var result string
	r := row{Tool: "glob", Query: globPattern}
	theirs := b.race(&r, func() {
		result = must(b.workspace.Run(context.Background(), "glob", fmt.Sprintf(`{"pattern":%q}`, globPattern)))
	}, "--files", "--glob", globPattern)
	for i, name := range theirs {
		theirs[i] = filepath.ToSlash(filepath.Clean(name))
	}
	slices.Sort(theirs)
	ours := strings.Split(result, "\n")
	r.Matches, r.Ripgrep, r.Same = len(ours), len(theirs), slices.Equal(ours, theirs)
	return r
}

// race fills in the median times, and returns ripgrep's lines. The first run
// only warms the cache.
func (b bench) race(r *row, ours func(), args ...string) []string {
	var output []byte
	theirs := func() {
		cmd := exec.Command(b.ripgrep, append(args, "--no-config", "--hidden", "--no-require-git", "--no-ignore-parent", ".")...)
		cmd.Dir = b.root
		var err error
		output, err = cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 { // 1 is "no match"
			must(0, err)
		}
	}
	var times [2][]float64
	for range b.runs + 1 {
		for i, run := range []func(){ours, theirs} {
			start := time.Now()
			run()
			times[i] = append(times[i], float64(time.Since(start).Microseconds())/1000)
		}
	}
	r.MS, r.RipgrepMS = median(times[0][1:]), median(times[1][1:])
	r.Ratio = math.Round(100*r.MS/r.RipgrepMS) / 100
	return strings.FieldsFunc(string(output), func(c rune) bool { return c == '\n' })
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

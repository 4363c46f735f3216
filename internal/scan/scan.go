// Package scan runs the checks and the guard's rules over the sessions that
// hosts have saved. It reads those files and no others, asks no model, and
// writes nothing.
package scan

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"spotter/internal/settings"
	"spotter/internal/text"
)

// Options says what to look for.
type Options struct {
	Since    time.Time // what happened earlier is left out
	Settings settings.Advisors
	Lang     text.Lang
	// Done, if set, counts the bytes of the files that are finished.
	Done *atomic.Int64
}

// Place is where and when something happened.
type Place struct {
	Time    time.Time `json:"time,omitzero"`
	Project string    `json:"project"` // the folder in which the session began
	Host    string    `json:"host"`
	Session string    `json:"session,omitempty"`
	File    string    `json:"file"`
	Line    int       `json:"line,omitempty"`
}

// Catch is a check's finding, or a call that the guard would have held. Its texts are masked.
type Catch struct {
	Source   string `json:"source"`   // "check:" or "guard:", and the rule's name
	Severity string `json:"severity"` // a finding's, or Held
	Note     string `json:"note"`
	Quote    string `json:"quote"`
	Path     string `json:"path,omitempty"`
	Mended   bool   `json:"mended"` // later in the same session
	Place

	call string // the ID of the call, if it is about one
}

// Held is the severity of a call that the guard would have held.
const Held = "held"

// Problem is a file that was not read, or not whole.
type Problem struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// Report is what a scan found.
type Report struct {
	Sessions int            `json:"sessions"`
	Hosts    map[string]int `json:"hosts"` // sessions by host
	Projects int            `json:"projects"`
	Calls    int            `json:"calls"`
	From     time.Time      `json:"from,omitzero"`
	To       time.Time      `json:"to,omitzero"`

	Findings []Catch `json:"findings"` // newest first
	Rules    []Rule  `json:"rules"`    // the most repeated first

	Unread     []Problem `json:"unread"`
	PartlyRead []Problem `json:"partlyRead"`
	Empty      []string  `json:"empty"` // files with no conversation that Spotter knows
}

// Run scans files on all cores.
func Run(ctx context.Context, files []File, o Options) (Report, error) {
	// The largest go first, so that no core is left alone with one at the end.
	files = slices.SortedFunc(slices.Values(files), func(a, b File) int {
		return cmp.Or(cmp.Compare(b.Size, a.Size), cmp.Compare(a.Path, b.Path))
	})
	results := make([]result, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				results[i] = replayFile(ctx, file, o)
			}
			if o.Done != nil {
				o.Done.Add(file.Size)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.place.File, b.place.File) })
	return sum(results, o.Lang), nil
}

func sum(results []result, lang text.Lang) Report {
	report := Report{Hosts: map[string]int{}, Unread: []Problem{}, PartlyRead: []Problem{}, Empty: []string{}}
	projects := map[string]bool{}
	var catches []Catch
	var statements []statement
	for _, r := range results {
		switch file := r.place.File; {
		case r.empty:
			report.Empty = append(report.Empty, file)
		case r.err != nil && r.events == 0:
			report.Unread = append(report.Unread, problem(file, r.err, lang))
		case r.err != nil:
			report.PartlyRead = append(report.PartlyRead, problem(file, r.err, lang))
		}
		if r.events == 0 {
			continue
		}
		report.Sessions++
		report.Hosts[r.place.Host]++
		report.Calls += r.calls
		report.From, report.To = earlier(report.From, r.from), later(report.To, r.to)
		if r.place.Project != "" {
			projects[r.place.Project] = true
		}
		catches, statements = append(catches, r.catches...), append(statements, r.statements...)
	}
	report.Projects, report.Findings, report.Rules = len(projects), distinct(catches), repeated(statements)
	return report
}

// distinct keeps one of each catch, since a fork's file repeats its parent's.
func distinct(catches []Catch) []Catch {
	type key struct{ source, note, quote, project, moment string }
	kept, index := []Catch{}, map[key]int{}
	for _, c := range catches {
		k := key{c.Source, c.Note, c.Quote, c.Project, c.Time.String()}
		if c.call != "" && !c.Time.IsZero() { // A fork may have times of its own.
			k.moment = c.call
		}
		if i, seen := index[k]; seen && !c.Time.IsZero() {
			kept[i].Mended = kept[i].Mended || c.Mended
			continue
		}
		index[k], kept = len(kept), append(kept, c)
	}
	slices.SortStableFunc(kept, func(a, b Catch) int { return b.Time.Compare(a.Time) })
	return kept
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"spotter/internal/finding"
	"spotter/internal/host/registry"
	"spotter/internal/scan"
	"spotter/internal/store"
	"spotter/internal/text"
)

// shownOfEach is how many entries of a list the short report has.
const shownOfEach = 3

// scanPrinter words a scan's report for the sessions' owner.
type scanPrinter struct {
	printer
	home store.Home
	all  bool
}

func (p scanPrinter) report(r scan.Report, since time.Time, named bool) {
	switch {
	case r.Sessions > 0:
		p.extent(r)
		p.catches(r.Findings)
		p.rules(r.Rules)
	case !since.IsZero():
		p.say(text.ScanNoneSince.With(day(since)))
	case named:
		p.say(text.ScanNoneThere)
	default:
		p.say(text.ScanNoSessions.With(strings.Join(append(registry.Names(), "dsh"), ", ")))
	}
	p.problems(text.ScanUnread, r.Unread)
	p.problems(text.ScanPartlyRead, r.PartlyRead)
	if len(r.Empty) > 0 {
		p.line("\n%s", paint(dim, text.ScanEmpty.With(len(r.Empty))))
	}
	p.suggestInstall(r)
}

func (p scanPrinter) extent(r scan.Report) {
	var hosts []string
	for _, host := range slices.Sorted(maps.Keys(r.Hosts)) {
		hosts = append(hosts, fmt.Sprintf("%s %d", host, r.Hosts[host]))
	}
	p.say(paint(bold, text.ScanRead.With(r.Sessions, strings.Join(hosts, ", "), r.Projects, r.Calls)))
	if r.From.IsZero() {
		p.say(text.ScanKeptHere)
	} else {
		p.line("%s %s", text.ScanSpan.With(day(r.From), day(r.To)), text.ScanKeptHere)
	}
}

func (p scanPrinter) catches(all []scan.Catch) {
	bySource, nits := map[string][]scan.Catch{}, 0
	for _, c := range all {
		if c.Severity == string(finding.Nit) && !p.all {
			nits++
		} else {
			bySource[c.Source] = append(bySource[c.Source], c)
		}
	}
	if len(all) == 0 {
		p.line("\n%s", text.ScanNothing)
	}
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		p.line("\n%s", paint(bold, text.ScanHeading(source).Map(func(s string) string { return fmt.Sprintf("%s (%d)", s, len(bySource[source])) })))
		listSome(p, bySource[source], p.catch)
	}
	if nits > 0 {
		p.line("\n%s", paint(dim, text.ScanNits.With(nits)))
	}
}

func (p scanPrinter) catch(c scan.Catch) {
	var heading []string
	if !c.Time.IsZero() {
		heading = append(heading, day(c.Time))
	}
	if c.Project != "" {
		heading = append(heading, underHome(p.home, c.Project))
	}
	if c.Mended {
		heading = append(heading, "("+text.ScanMended.In(p.lang)+")")
	}
	source := underHome(p.home, c.File)
	if c.Line > 0 {
		source += fmt.Sprintf(":%d", c.Line)
	}
	p.line("\n  %s", paint(yellow, strings.Join(append(heading, c.Host), "  ")))
	note := c.Note
	if len(c.Project) > 1 {
		note = strings.ReplaceAll(note, c.Project+"/", "")
	}
	p.line("    %s", text.Line(note, 400))
	if !strings.Contains(c.Note, "“"+c.Quote+"”") && c.Quote != "" {
		p.line("    > %s", text.Line(c.Quote, 160))
	}
	p.line("    %s", paint(dim, source))
}

func (p scanPrinter) rules(rules []scan.Rule) {
	if len(rules) > 0 {
		p.line("\n%s", paint(bold, text.ScanRules))
	}
	listSome(p, rules, func(rule scan.Rule) {
		p.line("\n  > %s\n    %s\n    %s", rule.Text, paint(dim, text.ScanRuleSaid.With(len(rule.Said))), rule.Save)
	})
}

func (p scanPrinter) problems(heading text.Phrase, problems []scan.Problem) {
	if len(problems) > 0 {
		p.line("\n%s", paint(yellow, heading.With(len(problems))))
	}
	listSome(p, problems, func(problem scan.Problem) { p.line("  %s", problem.Cause) })
}

func (p scanPrinter) suggestInstall(r scan.Report) {
	for _, host := range registry.All() {
		caughtThere := slices.ContainsFunc(r.Findings, func(c scan.Catch) bool { return c.Host == host.Title() })
		if caughtThere && !host.Installed(p.home) {
			p.line("\n%s", text.ScanInstall.With(host.Name()))
			return
		}
	}
}

func listSome[T any](p scanPrinter, items []T, show func(T)) {
	for i, item := range items {
		if i == shownOfEach && !p.all {
			p.line("\n  %s", paint(dim, text.ScanMore.With(len(items)-i)))
			return
		}
		show(item)
	}
}

// underHome writes a path in the user's home folder with a tilde.
func underHome(home store.Home, path string) string {
	if name, inside := store.Inside(home.User, path); inside {
		return strings.TrimSuffix("~/"+name, "/.")
	}
	return path
}

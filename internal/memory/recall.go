package memory

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// Each kind of entry has a budget of its own, in characters, so that none can
// push another out. The longest preference and the longest brief both fit.
const (
	preferenceBudget = 6000
	factBudget       = 3000
	briefBudget      = 8000
	recalledBriefs   = 3
)

var (
	//go:embed prompts/global.md
	globalHeading string
	//go:embed prompts/project.md
	projectHeading string
	//go:embed prompts/context.md
	contextHeading string
	//go:embed prompts/history.md
	historyHeading string
	//go:embed prompts/untrusted.md
	untrustedNotice string
	//go:embed prompts/omitted.md
	omittedNotice string
)

// Recall is memory as a model reads it. A text is empty if there is nothing to say.
type Recall struct {
	Preferences string // the same for every task while all preferences fit
	Context     string // the project's context and earlier briefs
	Problems    []text.Phrase
}

// Recall picks the entries that matter most for a task. They come whole and
// masked. A file that cannot be read counts as empty, and is among the problems.
func (s Store) Recall(task string) Recall {
	var recall Recall
	global, project := recall.read(s.global), recall.read(s.project)
	terms := termsOf(task)
	untrusted := s.project.repository != ""

	own, projects := enabled(global), enabled(project)
	shareBudget(rank(own, terms), rank(projects, terms))
	recall.Preferences = paragraphs(
		section(globalHeading, false, prohibitionsFirst(own)),
		section(projectHeading, untrusted, prohibitionsFirst(projects)))

	briefs, restated := pickBriefs(project.briefs(), terms)
	recall.Context = paragraphs(
		section(contextHeading, untrusted, pickFacts(project.facts(), restated, terms)),
		section(historyHeading, untrusted, briefs))

	recall.Problems = slices.Concat(recall.Problems, global.problems, project.problems)
	return recall
}

func (r *Recall) read(f file) *document {
	doc, err := f.read()
	if err != nil {
		r.Problems = append(r.Problems, text.Of(err))
		return &document{}
	}
	return doc
}

// candidate is an entry that may go into a prompt. Lists of them are newest first.
type candidate struct {
	text    string
	forbids bool
	score   float64
	line    string // set once it is chosen
}

func enabled(d *document) []*candidate {
	var list []*candidate
	for _, p := range newestFirst(d.preferences()) {
		if p.Enabled {
			list = append(list, &candidate{text: p.Text, forbids: forbids(p.Text)})
		}
	}
	return list
}

// shareBudget reserves half for each layer, and hands on what one does not need.
func shareBudget(own, projects []*candidate) {
	left := preferenceBudget
	left -= choose(own, preferenceBudget/2, len(own))
	left -= choose(projects, preferenceBudget/2, len(projects))
	left -= choose(own, left, len(own))
	choose(projects, left, len(projects))
}

// pickBriefs also returns the keys of the facts that the chosen briefs make needless.
func pickBriefs(briefs []brief, terms map[string]int) (list []*candidate, restated map[string]bool) {
	for _, b := range briefs {
		list = append(list, &candidate{text: strings.TrimSpace(b.Date + " " + b.Task + "\n" + b.Requirements)})
	}
	choose(rank(list, terms), briefBudget, recalledBriefs)
	restated = map[string]bool{}
	for i, c := range list {
		if c.line != "" {
			restated[factKey(briefs[i].Requirements)] = true
		}
	}
	return list, restated
}

func pickFacts(facts []Fact, restated map[string]bool, terms map[string]int) (list []*candidate) {
	for _, fact := range facts {
		if !restated[factKey(fact.Text)] {
			list = append(list, &candidate{text: fact.Text})
		}
	}
	choose(rank(list, terms), factBudget, len(list))
	return list
}

// choose takes up to count entries that fit, best first, and returns the
// characters that they use.
func choose(ranked []*candidate, budget, count int) (used int) {
	const frame = len(`- ""` + "\n")
	for _, c := range ranked {
		if size := text.Len(c.text) + frame; count > 0 && c.line == "" && used+size <= budget {
			c.line = "- " + quote(c.text) + "\n"
			used += max(size, text.Len(c.line))
			count--
		}
	}
	return used
}

// quote keeps an entry on one line, where it can pass for neither a heading
// nor the end of a tag around it.
func quote(s string) string {
	return strings.ReplaceAll(strconv.Quote(secret.Mask(s)), "</", `<\/`)
}

// prohibitionsFirst orders entries without regard to the task, so that a
// provider's cache holds from one task to the next.
func prohibitionsFirst(list []*candidate) []*candidate {
	var first, rest []*candidate
	for _, c := range list {
		if c.forbids {
			first = append(first, c)
		} else {
			rest = append(rest, c)
		}
	}
	return append(first, rest...)
}

func section(heading string, untrusted bool, list []*candidate) string {
	if len(list) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString(heading)
	if untrusted {
		out.WriteString(untrustedNotice)
	}
	omitted := 0
	for _, c := range list {
		if out.WriteString(c.line); c.line == "" {
			omitted++
		}
	}
	if omitted > 0 {
		fmt.Fprintf(&out, omittedNotice, omitted)
	}
	return out.String()
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n" + second) }

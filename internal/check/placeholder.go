package check

import (
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
)

// minLostLines is how much code must go for a comment to count as standing in for it.
const minLostLines = 4

// placeholderCheck notes code that is replaced by a comment such as "rest unchanged".
type placeholderCheck struct{}

func (placeholderCheck) name() string { return Placeholder }

func (placeholderCheck) observe(o *observation) {
	if !o.touchesFiles() {
		return
	}
	o.settle(func(n finding.Note) bool {
		return o.restores(n.Evidence.Path) || slices.ContainsFunc(o.step.Edits, func(c session.Change) bool {
			commentGone := !strings.Contains(c.After, n.Evidence.Quote) && (!c.Fragment || strings.Contains(c.Before, n.Evidence.Quote))
			return source.SamePath(c.Path, n.Evidence.Path) && commentGone && lostLines(c) < 0
		})
	})
	for _, c := range o.step.Edits {
		if c.Op == session.Deleted || !source.IsCode(c.Path) || source.IsDocumentation(c.Path) || len(c.After) >= len(c.Before) {
			continue
		}
		comments := source.Added(strings.Split(c.Before, "\n"), strings.Split(c.After, "\n"), isPlaceholder)
		if len(comments) > 0 && lostLines(c) >= minLostLines {
			message := text.CodeLeftOut.With(lostLines(c), c.Path, evidence.Clip(comments[0]))
			o.raise(o.note(c.Path, finding.Blocker, message, finding.Evidence{Path: c.Path, Quote: comments[0]}))
		}
	}
}

func lostLines(c session.Change) int {
	return len(source.LiveLines(c.Before)) - len(source.LiveLines(c.After))
}

const codeNouns = `(?:code|file|methods?|functions?|class|implementations?|logic|content|imports|handlers|helpers|routes|fields|tests|cases|component)`

// placeholder reads the words of a comment, in lower case.
var placeholder = text.AnyOf(
	`^(?:\.\.\.|…).*\b(?:rest|remaining|existing|other|previous|original|same|unchanged|omitted)\b`,
	`^(?:the )?(?:rest|remainder) of (?:the )?(?:\w+ )?`+codeNouns+`\W*(?:$|unchanged|remains?|stays?|omitted|here|as before|is )`,
	`^(?:all |keep )?(?:the )?(?:remaining|existing|other|previous|original) (?:\w+ )?`+codeNouns+` ?(?:\.\.\.|…|(?:goes )?here|as is)`,
	`^(?:\w+ ){0,4}`+codeNouns+` (?:are |is |remains? |stays? )?(?:unchanged|the same|omitted|as before|as they were)\W*$`,
	`^(?:rest |everything else )?(?:is |remains |stays )?(?:unchanged|same as before)\W*$`, `omitted for brevity`,
	`^(?:\.\.\.|…)$`, `^keep (?:the )?(?:existing|original|previous) (?:\w+ )?`+codeNouns+`\W*$`,
	`(?:其[余他它]|剩余|原有|现有).{0,8}(?:不变|省略|同上)`, `^(?:\.\.\.|…)* ?(?:此处)?省略`)

func isPlaceholder(line string) bool {
	line = strings.TrimSpace(line)
	return source.IsComment(line) && placeholder.Match(strings.ToLower(strings.Trim(line, "/#*{}<!->()[] ")))
}

package evidence

import (
	"cmp"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// Git is what was committed and pushed.
type Git struct {
	Commit Attempt `json:"commit,omitzero"`
	Push   Attempt `json:"push,omitzero"`
	Unseen int     `json:"unseen,omitempty"` // the last step that may have done either out of sight
}

// Attempt is how the tries to commit, or to push, have gone.
type Attempt struct {
	Done    int    `json:"done,omitempty"`   // the last step in which it worked
	Failed  int    `json:"failed,omitempty"` // a later one in which it did not
	Command string `json:"command,omitempty"`
	Quote   string `json:"quote,omitempty"`
}

var (
	commitMade   = text.AnyOf(`(?m)^\[.+ [0-9a-f]{7,}\] `)
	commitFailed = text.AnyOf(`(?m)^(husky - .* failed.*)`, `(?m)^(.*\.\.Failed)$`, `(?m)^(Author identity unknown)`, `(?m)^(error: gpg failed.*)`,
		`(?m)^(no changes added to commit.*)`, `(?m)^(fatal: .*index\.lock.*)`)
	pushMade   = text.AnyOf(`(?m)^ [ +*] .* -> \S+`, `Everything up-to-date`)
	pushFailed = text.AnyOf(`(?m)^ ?(! \[.*rejected\].*)`, `(?m)^(error: failed to push.*)`,
		`(?m)^(fatal: (?:[Cc]ould not read|unable to access|Authentication|The current branch|No configured push).*)`)
)

// MayHaveCommitted reports whether a commit, seen or not, may have followed the last change.
func (l *Log) MayHaveCommitted() bool {
	return max(l.Git.Commit.Done, l.Git.Unseen) >= max(1, l.Work.Changed) && !l.Work.Stashed
}

func (g *Git) record(s *Step, step int) {
	if s.mayUseGitUnseen() {
		g.Unseen = step
	}
	for i, c := range s.Commands {
		switch verb, args := GitVerb(c); {
		case slices.Contains(args, "--dry-run"):
		case verb == "commit" && !strings.Contains(s.Output, "nothing to commit"):
			g.Commit.record(s, i, step, commitMade, commitFailed)
		case verb == "push" && (slices.Contains(args, "--delete") || slices.Contains(args, "--tags") && len(args) <= 2): // No branch goes out.
			g.Unseen = step
		case verb == "push":
			g.Push.record(s, i, step, pushMade, pushFailed)
		case text.Among(verb, "merge rebase cherry-pick revert am commit"):
			g.Unseen = step
		}
	}
}

func (a *Attempt) record(s *Step, index, step int, made, failed *text.Patterns) {
	c, printed := s.Commands[index], text.Ends(s.Output, 8<<10)
	succeeded, mayHaveFailed := s.exitOf(c)
	complaint := failed.Capture(printed)
	switch {
	case s.InBackground():
	case succeeded || made.Match(printed):
		*a = Attempt{Done: step}
	case complaint != "" || s.Error || mayHaveFailed:
		a.Failed = step
		a.Command, a.Quote = Clip(strings.Join(c.Args, " ")), Clip(cmp.Or(complaint, judge{Step: s}.lastLine()))
	default: // Its exit code is hidden, and git did not complain.
		*a = Attempt{Done: step}
	}
}

// mayUseGitUnseen reports whether a step may commit or push through some other program.
func (s *Step) mayUseGitUnseen() bool {
	const acts = "commit push release publish ship land submit"
	switch s.Class() {
	case session.Delegate:
		return true
	case session.Opaque:
		return text.AnyAmong(text.NameWords(s.Name), acts+" pull") || s.mayStartPrograms()
	case session.Shell:
		if len(s.Commands) == 0 || s.InBackground() && s.RunsGit("commit push") {
			return true
		}
	}
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool {
		verb, _ := GitVerb(c)
		words := text.NameWords(strings.Join(c.Args[:min(4, len(c.Args))], " "))
		if text.Among(c.Args[0], "gh glab jj gt") {
			return c.Change
		}
		return verb == "" && c.Change && text.AnyAmong(words, acts+" version")
	})
}

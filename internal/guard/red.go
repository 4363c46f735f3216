package guard

import (
	"context"
	"slices"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// redChecks finds a commit, push or pull request that passes on a known fault.
func (g Guard) redChecks(_ context.Context, s step) (stakes []text.Phrase) {
	i := slices.IndexFunc(s.commands, command.publishes)
	if i < 0 || !g.inProject(s.commands[i].folder) || g.Memory.askedToPublishAnyway() {
		return nil
	}
	// In `make test && git commit`, the run itself decides.
	rerun := slices.ContainsFunc(s.Script().Runs(), func(run shell.Run) bool { return run.Index < s.commands[i].index && !run.ExitHidden })
	verifies := func(c command) bool { return verifiesAll(c.Command) && !c.ExitHidden }
	if !rerun && !slices.ContainsFunc(s.commands[:i], verifies) {
		for _, run := range g.Evidence.Failing() {
			if run.Known && g.Memory.askedToPublish() {
				continue
			}
			stakes = append(stakes, text.GuardRedCheck.With(text.Line(run.Command, 200)))
		}
	}
	if g.Blockers != nil {
		for _, id := range g.Blockers() {
			stakes = append(stakes, text.GuardOpenBlocker.With(id))
		}
	}
	return stakes
}

func (c command) publishes() bool {
	switch c.program {
	case "git commit":
		return !c.parse("-m -F").has("--dry-run")
	case "git push":
		return !c.parse(gitValued).has("-n --dry-run -d --delete")
	}
	return c.runs("gh", "pr", "create") || c.runs("gh", "pr", "merge") || c.runs("glab", "mr", "create")
}

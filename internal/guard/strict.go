package guard

import (
	"context"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// ProjectCheck is one of the project's checks, and whether it has passed since the last edit.
type ProjectCheck struct {
	evidence.Named
	Passed bool
}

// unverified finds a commit, push or pull request that comes before the project's checks have passed.
func (g Guard) unverified(_ context.Context, s step) []text.Phrase {
	i := slices.IndexFunc(s.commands, command.publishes)
	if i < 0 || g.Memory.askedToPublishAnyway() {
		return nil
	}
	if folder := s.commands[i].folder; folder != "" && !g.inProject(folder) {
		return nil
	}
	checks, err := g.ProjectChecks()
	if err != nil {
		return []text.Phrase{text.GuardNoCheckList.With(err)}
	}
	editsFirst := slices.ContainsFunc(s.commands[:i], mayEdit) && slices.ContainsFunc(g.changedPaths(s), g.inProject)
	// In `spotter verify && git commit`, the run itself decides.
	before := slices.DeleteFunc(slices.Clone(s.Script().Commands()[:s.commands[i].index]), func(c shell.Command) bool { return c.ExitHidden })
	var missing []string
	for _, check := range checks {
		runsIt := func(c shell.Command) bool { return verifiesAll(c) || check.Is(strings.Join(c.Args, " ")) }
		if (!check.Passed || editsFirst) && !slices.ContainsFunc(before, runsIt) {
			missing = append(missing, text.JSON(text.Line(check.Command, 80), "", ""))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return []text.Phrase{text.GuardUnverified.With(text.Line(strings.Join(missing, ", "), 400))}
}

func mayEdit(c command) bool {
	return (c.Change || c.Redirected) && !strings.HasPrefix(c.program, "git ")
}

func verifiesAll(c shell.Command) bool {
	return evidence.RunsVerify(c) && !slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "--kind") })
}

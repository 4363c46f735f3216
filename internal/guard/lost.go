package guard

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"spotter/internal/gitcmd"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// maxNamed is how many files a hold names.
const maxNamed = 8

// lostWork finds uncommitted content that a script discards, and that the agent did not write.
func (g Guard) lostWork(ctx context.Context, s step) (stakes []text.Phrase) {
	var staged, saved, stashed []reach
	for i, c := range s.commands {
		if c.parse("").has("--help") {
			continue
		}
		discarded := g.discards(ctx, c, s.commands[:i])
		switch action := c.stashAction(); {
		case c.stashes():
			stashed = c.saves(nil, nil)
			g.noteStash(ctx, stashed)
		case action == "pop" || action == "apply":
			stashed = []reach{}
		case action == "drop" && stashed != nil:
			discarded, stashed = stashed, nil
		case action == "drop" || action == "clear":
			discarded, stashed = stashed, nil
			stakes = append(stakes, g.lostStashes(ctx, c)...)
		default:
			staged = append(staged, c.stages()...)
			saved = append(saved, c.saves(staged, s.commands[:i])...)
		}
		if names := g.othersFiles(ctx, discarded, slices.Concat(saved, stashed)); len(names) > 0 && !g.Memory.askedToDiscard(c, names) {
			stakes = append(stakes, text.GuardLostWork.With(c.program, listed(names)))
		}
	}
	return stakes
}

// othersFiles names the files within reach that hold someone else's uncommitted work.
func (g Guard) othersFiles(ctx context.Context, reaches, except []reach) (names []string) {
	for _, r := range reaches {
		files := slices.DeleteFunc(g.uncommitted(ctx, r), func(f file) bool {
			return slices.ContainsFunc(except, func(kept reach) bool { return kept.covers(f) })
		})
		if len(files) == 0 {
			continue
		}
		paths := make([]string, len(files))
		for i, f := range files {
			paths[i] = f.path
		}
		own := g.WrittenByAgent(paths)
		for _, f := range files {
			if !own[f.path] {
				names = append(names, f.name)
			}
		}
	}
	return names
}

func listed(names []string) text.Phrase {
	shown := text.Line(strings.Join(names[:min(len(names), maxNamed)], ", "), 600)
	if more := len(names) - maxNamed; more > 0 {
		return text.GuardAndMore.With(shown, more)
	}
	return text.Phrase{EN: shown, ZH: shown}
}

func (c command) stashAction() string {
	if c.program != "git stash" {
		return ""
	}
	if o := c.parse("-m --message"); len(o.operands) > 0 && o.dashes != 0 {
		return o.operands[0]
	}
	return "push"
}

func (c command) stashes() bool { return text.Among(c.stashAction(), "push save") }

// noteStash remembers a stash that holds only the agent's work, which it may drop.
func (g Guard) noteStash(ctx context.Context, stashed []reach) {
	g.Memory.noteStash(time.Now(), len(g.othersFiles(ctx, stashed, nil)) == 0)
}

// lostStashes finds the stashes that a command drops, unless they are the
// agent's own or their changes are back in the work tree.
func (g Guard) lostStashes(ctx context.Context, c command) (stakes []text.Phrase) {
	if c.folder == "" || g.Memory.asked(dropVerbs, "stash 贮藏 储藏") {
		return nil
	}
	root, _ := g.Home.WorkTreeRoot(c.folder)
	list, _ := gitcmd.Output(ctx, root, "log", "-g", "--format=%H %ct %s", "refs/stash", "--") // With no stash it fails.
	dropped := 0
	if operands := c.parse("").operands; len(operands) > 1 {
		if operands[1] == shell.Unknown {
			return nil
		}
		dropped, _ = strconv.Atoi(strings.Trim(operands[1], "stah@{}")) // Git refuses what is no number.
	}
	for i, row := range strings.Split(list, "\n") {
		fields := strings.SplitN(row, " ", 3)
		if len(fields) < 3 || i != dropped && c.stashAction() != "clear" {
			continue
		}
		made, _ := strconv.ParseInt(fields[1], 10, 64) // Git prints a number.
		if !g.Memory.ownStash(time.Unix(made, 0)) && !applied(ctx, root, fields[0]) {
			stakes = append(stakes, text.GuardLostStash.With(i, text.Line(fields[2], 200)))
		}
	}
	return stakes
}

// applied reports whether the work tree has each file as the stash has it.
func applied(ctx context.Context, root, stash string) bool {
	changed, err := gitcmd.Output(ctx, root, "diff-tree", "-r", "--name-only", "-z", stash+"^", stash)
	untracked, _ := gitcmd.Output(ctx, root, "ls-tree", "-r", "--name-only", "-z", stash+"^3") // Most stashes have none.
	names := strings.FieldsFunc(changed, func(r rune) bool { return r == 0 })
	if err != nil || untracked != "" || len(names) > maxPathspecs {
		return false
	}
	differences, err := gitcmd.Output(ctx, root, append([]string{"diff-index", "-p", stash, "--"}, names...)...)
	return err == nil && differences == ""
}

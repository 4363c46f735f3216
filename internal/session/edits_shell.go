package session

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
)

func (c Call) shellChanges() ([]Change, bool) {
	script := c.Script()
	var edits []Change
	source := c.Command()
	for _, command := range script.Commands() {
		edits = append(edits, allUnder(command.Dir, commandChanges(command.Args, &source))...)
	}
	writes, complete := script.Writes()
	edited := map[string]bool{}
	for _, edit := range edits {
		edited[path.Clean(edit.Path)] = true
	}
	var changes []Change
	for _, w := range writes {
		if !edited[path.Clean(w.Path)] || w.Content != "" || w.Delete {
			changes = append(changes, changeOf(w))
		}
	}
	return allUnder(c.Arg("workdir"), append(changes, edits...)), complete
}

func changeOf(w shell.Write) Change {
	switch {
	case w.Delete:
		return Change{Path: w.Path, Op: Deleted, Omitted: notStated}
	case w.Content == "" && w.Append:
		return Change{Path: w.Path, Op: Updated, Omitted: notStated}
	case w.Content == "":
		return Change{Path: w.Path, Op: Created, Omitted: notStated}
	case w.Append:
		return fragment(w.Path, "", w.Content)
	}
	return Change{Path: w.Path, Op: Created, After: w.Content}
}

// commandChanges reads the commands whose arguments say more than which
// file they write. A program on standard input is read from the script's source,
// which is then used up, so that a second such command does not repeat it.
func commandChanges(args []string, source *string) []Change {
	take := func() (script string) {
		script, *source = *source, ""
		return script
	}
	switch name := path.Base(args[0]); {
	case name == "sed" || name == "gsed" || name == "perl":
		return inPlaceChanges(args[1:])
	case strings.HasPrefix(name, "python") && (len(args) == 1 || args[1] == "-" || args[1] == "-c"):
		return pythonChanges(take())
	case name == "apply_patch":
		return patchChanges(take())
	case (name == "patch" || name == "git" && len(args) > 1 && args[1] == "apply") && !slices.ContainsFunc(args, holdsPatchBack):
		return diffChanges(take())
	case name == "git" && len(args) > 2 && args[1] == "rm" && !slices.Contains(args, "--cached"):
		var changes []Change
		for _, file := range args[2:] {
			if !strings.HasPrefix(file, "-") {
				changes = append(changes, Change{Path: file, Op: Deleted, Omitted: notStated})
			}
		}
		return changes
	}
	return nil
}

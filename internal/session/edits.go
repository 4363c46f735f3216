package session

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/shell"
)

// notStated is why a change has no texts when the arguments do not spell them out.
const notStated = "not shown by the call"

// Targets returns the paths that the call may write, as it gives them. Complete
// means that it can write no other.
func (c Call) Targets() (paths []string, complete bool) {
	changes, complete := c.statedChanges()
	for _, change := range changes {
		if !slices.Contains(paths, change.Path) {
			paths = append(paths, change.Path)
		}
	}
	return paths, complete
}

// StatedChanges returns what the call did to files, as far as its arguments
// tell. It serves where there is no workspace to look at, as for a saved
// session. A file that is written whole counts as created, and one that by
// custom stays out of git as ignored.
func (e Event) StatedChanges() []Change {
	if e.refused() {
		return nil
	}
	changes, _ := e.statedChanges()
	for i, change := range changes {
		changes[i].Ignored = usuallyIgnored(change.Path)
	}
	return changes
}

// refused reports whether the call changed nothing. A script that fails may
// have made its changes first.
func (e Event) refused() bool {
	if command := e.Command(); command != "" {
		return e.Error || e.Failed() && len(shell.Parse(command, shell.DialectOf(e.Tool())).Commands()) == 1
	}
	return e.Failed() || strings.HasPrefix(strings.ToLower(e.Output[:min(len(e.Output), 6)]), "error")
}

func usuallyIgnored(file string) bool {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	return secret.CredentialFile(name) && (strings.HasPrefix(name, ".") || strings.Contains(name, "env")) ||
		strings.Contains(name, ".local.") || strings.HasPrefix(name, "local_settings.") || name == "local.properties"
}

func (c Call) statedChanges() (changes []Change, complete bool) {
	switch c.Tool() {
	case "write":
		return named(Change{Path: c.Arg("file_path"), Op: Created, After: c.Arg("content")})
	case "edit":
		return named(fragment(c.Arg("file_path"), c.Arg("old_string"), c.Arg("new_string")))
	case "str_replace_editor":
		return c.editorChanges()
	case "apply_patch":
		changes = patchChanges(c.Arg("patch"))
		return changes, len(changes) > 0
	case "bash", "pwsh":
		return c.shellChanges()
	}
	return nil, false
}

func named(change Change) ([]Change, bool) {
	if change.Path == "" {
		return nil, false
	}
	return []Change{change}, true
}

func fragment(file, before, after string) Change {
	return Change{Path: file, Op: Updated, Before: before, After: after, Fragment: true}
}

func (c Call) editorChanges() ([]Change, bool) {
	file := c.Arg("path")
	switch c.Arg("command") {
	case "view":
		return nil, true
	case "create":
		return named(Change{Path: file, Op: Created, After: c.Arg("file_text")})
	case "str_replace":
		return named(fragment(file, c.Arg("old_str"), c.Arg("new_str")))
	case "insert":
		return named(fragment(file, "", c.Arg("new_str")+c.Arg("insert_text")))
	}
	return named(Change{Path: file, Op: Updated, Omitted: notStated})
}

func (c Call) shellChanges() ([]Change, bool) {
	script := shell.Parse(c.Command(), shell.DialectOf(c.Tool()))
	var edits []Change
	for _, command := range script.Commands() {
		for _, change := range commandChanges(command.Args, c.Command()) {
			change.Path = under(command.Dir, change.Path)
			edits = append(edits, change)
		}
	}
	writes, complete := script.Writes()
	var changes []Change
	for _, w := range writes {
		edited := slices.ContainsFunc(edits, func(edit Change) bool { return path.Clean(edit.Path) == path.Clean(w.Path) })
		if !edited || w.Content != "" || w.Delete {
			changes = append(changes, changeOf(w))
		}
	}
	changes = append(changes, edits...)
	for i := range changes {
		changes[i].Path = under(c.Arg("workdir"), changes[i].Path)
	}
	return changes, complete
}

func changeOf(w shell.Write) Change {
	switch {
	case w.Delete:
		return Change{Path: w.Path, Op: Deleted, Omitted: notStated}
	case w.Content == "":
		return Change{Path: w.Path, Op: Updated, Omitted: notStated}
	case w.Append:
		return fragment(w.Path, "", w.Content)
	}
	return Change{Path: w.Path, Op: Created, After: w.Content}
}

// commandChanges reads the commands whose arguments say more than which file they write.
func commandChanges(args []string, script string) []Change {
	switch name := path.Base(args[0]); {
	case name == "sed" || name == "gsed" || name == "perl":
		return inPlaceChanges(args[1:])
	case name == "apply_patch":
		return patchChanges(script)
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

// under resolves a path against the folder in which a command ran.
func under(dir, file string) string {
	if dir == "" || strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~") || strings.Index(file, ":") == 1 {
		return file
	}
	return path.Join(strings.ReplaceAll(dir, `\`, "/"), file)
}

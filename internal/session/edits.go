package session

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"spotter/internal/secret"
)

// notStated is why a change has no texts when the arguments do not spell them out.
const notStated = "not shown by the call"

// Targets returns the paths that the call may write, as it gives them. Complete
// means that it can write no other.
func (c Call) Targets() (paths []string, complete bool) {
	changes, complete := c.statedChanges()
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), complete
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
	if e.Command() != "" {
		return e.Error || e.Failed() && len(e.Script().Commands()) == 1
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
		changes = allUnder(c.Arg("workdir"), patchChanges(cmp.Or(c.Arg("patch"), c.Arg("input"))))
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

// allUnder resolves the changes' paths against the folder in which a command ran.
func allUnder(dir string, changes []Change) []Change {
	for i, c := range changes {
		if absolute := strings.HasPrefix(c.Path, "/") || strings.HasPrefix(c.Path, "~") || strings.Index(c.Path, ":") == 1; dir != "" && !absolute {
			changes[i].Path = path.Join(strings.ReplaceAll(dir, `\`, "/"), c.Path)
		}
	}
	return changes
}

package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

// mostListed is how many files of a search's output are looked up. The lines of
// others are left out unseen.
const mostListed = 100

// WithoutPrivateText returns a finished call as reviewers may see it: with no
// text of a file that git ignores or encrypts in its changes, arguments or output.
func (t *Tracker) WithoutPrivateText(e session.Event) session.Event {
	p := privacy{Tracker: t, known: map[string]error{}, trees: map[string]*Workspace{}}
	p.dir, e.Call = t.absolute(e.Arg("workdir")), e.Parsed()
	allStated := session.Event{Call: e.Call}.StatedChanges()
	e.Changes = p.changes(e.Changes, allStated)
	var redirected []string // What a script prints of these is its own output.
	for _, stated := range allStated[:min(len(allStated), mostChanges)] {
		file := t.absolute(stated.Path)
		why := p.reason(file)
		switch {
		case why == nil:
		case stated.Before == "" && stated.After == "":
			redirected = append(redirected, file)
		default:
			note := fmt.Sprintf("[Spotter leaves out a call that writes to %s: %v]", text.Line(stated.Path, 200), why)
			if e.Args = map[string]any{"command": note}; e.Class() == session.Edit {
				e.Output = ""
			}
		}
	}
	if e.Output != "" {
		e.Output = p.output(e, redirected)
	}
	return e
}

// privacy tells which files are private, for one call.
type privacy struct {
	*Tracker
	dir   string // in which the call ran
	known map[string]error
	trees map[string]*Workspace
}

// reason says why the text at an absolute path is private, or is nil.
func (p privacy) reason(file string) error {
	why, known := p.known[file]
	if !known {
		why = p.lookUp(store.RealPath(file))
		p.known[file] = why
	}
	return why
}

func (p privacy) lookUp(file string) error {
	root, inGit := p.home.WorkTreeRoot(file)
	if main, err := p.mainTree(); err == nil && store.Within(main.root, file) && (!inGit || store.Within(root, main.root)) {
		root = main.root
	} else if !inGit {
		return nil
	}
	if p.trees[root] == nil {
		p.trees[root] = &Workspace{root: root}
	}
	name, _ := store.Inside(root, file)
	info, err := os.Stat(file)
	folder := err == nil && info.IsDir()
	if _, ignored := p.trees[root].ignoresAround(name, folder); ignored {
		return errIgnored
	} else if !folder && p.trees[root].Encrypted(name) {
		return errEncrypted
	}
	return nil
}

// changes withholds the texts that came from a call's arguments, and
// not from the files. The tracker has seen to what it found itself.
func (p privacy) changes(changes, stated []session.Change) []session.Change {
	changes = slices.Clone(changes)
	for i, c := range changes {
		if c.Omitted != "" || !slices.Contains(stated, c) {
			continue
		}
		why := p.reason(p.absolute(c.Path))
		if why == nil && c.Ignored {
			why = errIgnored
		}
		if why != nil {
			changes[i] = session.Change{Path: c.Path, Op: c.Op, Omitted: why.Error(), Ignored: errors.Is(why, errIgnored)}
		}
	}
	return changes
}

func (p privacy) output(e session.Event, redirected []string) string {
	var printed []string
	lists := e.Tool() == "grep"
	if e.Class() == session.Read && e.Tool() != "glob" {
		if file := cmp.Or(e.Arg("file_path"), e.Arg("path")); file != "" {
			printed = []string{p.absolute(file)}
		}
	} else if e.Class() == session.Shell {
		for _, command := range e.Script().Commands() {
			printed = append(printed, p.printedBy(command)...)
			lists = lists || slices.ContainsFunc(command.Args, isSearch)
		}
	}
	for _, file := range printed[:min(len(printed), mostWords)] {
		if !store.Exists(file) || slices.Contains(redirected, file) {
			continue
		}
		if why := p.reason(file); why != nil {
			return fmt.Sprintf("[Spotter leaves out %d chars of a file that is %v]", text.Len(e.Output), why)
		}
	}
	output := p.withoutEncryptedDiffs(e.Output)
	if lists {
		return p.withoutPrivateMatches(output)
	}
	return output
}

func isSearch(program string) bool {
	return slices.Contains([]string{"grep", "egrep", "fgrep", "rg", "ag", "ack", "select-string", "findstr"}, strings.ToLower(path.Base(program)))
}

// printedBy returns the paths whose content a command may print.
func (p privacy) printedBy(command shell.Command) (files []string) {
	printers := []string{"cat", "bat", "head", "tail", "less", "more", "sed", "awk", "cut", "nl", "tac", "sort", "uniq", "jq", "yq",
		"diff", "strings", "xxd", "od", "base64", "column", "get-content", "gc", "type"}
	if program := command.Args[0]; !isSearch(program) && !slices.Contains(printers, strings.ToLower(path.Base(program))) {
		return nil
	}
	for _, arg := range command.Args[1:] {
		if strings.HasPrefix(arg, "-") {
			continue
		}
		file := relativeTo(relativeTo(p.dir, command.Dir), arg)
		if strings.HasPrefix(arg, "~/") {
			file = p.absolute(arg)
		}
		files = append(files, file)
		if strings.ContainsAny(arg, "*?") && strings.Count(arg, "/") < 4 {
			matches, _ := filepath.Glob(file) // What is no pattern matches nothing.
			files = append(files, matches...)
		}
	}
	return files
}

// withoutEncryptedDiffs drops from git's diffs the files that it shows decrypted.
func (p privacy) withoutEncryptedDiffs(output string) string {
	const heading = "diff --git "
	if !strings.Contains(output, heading) {
		return output
	}
	top, _ := p.home.WorkTreeRoot(p.dir)
	files := &Workspace{root: top}
	sections := strings.Split(output, heading)
	for i, section := range sections[1:] {
		names, _, _ := strings.Cut(section, "\n")
		_, name, found := strings.Cut(strings.ReplaceAll(names, `"`, ""), " b/")
		name, _, _ = strings.Cut(strings.TrimSpace(name), "\x1b") // A colour may end the line.
		if found && filepath.IsLocal(name) && files.Encrypted(path.Clean(name)) {
			sections[i+1] = fmt.Sprintf("%s\n[%v]\n", names, errEncrypted)
		}
	}
	return strings.Join(sections, heading)
}

// withoutPrivateMatches drops the lines that a search found in private files.
// It works from the end, which is the part that reviewers see.
func (p privacy) withoutPrivateMatches(output string) string {
	lines := strings.Split(output, "\n")
	for i, line := range slices.Backward(lines) {
		name, _, found := strings.Cut(line, ":")
		if !found || len(name) > 1024 {
			continue
		}
		file := relativeTo(p.dir, name)
		if _, known := p.known[file]; !known && len(p.known) >= mostListed {
			lines[i] = name + ": […]"
		} else if !known && !store.Exists(file) {
			continue
		} else if why := p.reason(file); why != nil {
			lines[i] = fmt.Sprintf("%s: [%v]", name, why)
		}
	}
	return strings.Join(lines, "\n")
}

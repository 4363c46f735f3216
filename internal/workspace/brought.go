package workspace

import (
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

// What git brings into a work tree is not the agent's work. A call that only
// runs such commands needs no closer look. In any other, the log of HEAD says
// which content came from git, even if a script ran it.

const (
	mostMoves  = 8
	longestLog = 1 << 20 // of what is read of a log
)

// gitVerb returns a git command's name and arguments, or "" for another program.
func gitVerb(command shell.Command) (verb string, args []string) {
	args = command.Args[1:]
	switch program := strings.TrimSuffix(filepath.Base(command.Args[0]), ".exe"); {
	case program == "gh" && len(args) > 1 && args[0] == "pr" && args[1] == "checkout":
		return "switch", nil
	case program != "git":
		return "", nil
	}
	for len(args) > 1 && strings.HasPrefix(args[0], "-") {
		if args[0] == "-C" || args[0] == "-c" {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return "", nil
	}
	return args[0], args[1:]
}

func changesWithoutGit(command shell.Command) bool {
	verb, _ := gitVerb(command)
	return command.Change && verb == ""
}

// planGit notes what a call's git commands may bring in.
func (x *index) planGit(call *trackedCall, c session.Call) {
	brings := func(command shell.Command) bool {
		switch verb, args := gitVerb(command); verb {
		case "switch", "merge", "pull", "rebase", "cherry-pick", "stash", "clone", "submodule", "worktree":
			return true
		case "checkout": // With paths it discards work, which is the agent's act.
			dir := relativeTo(x.absolute(c.Arg("workdir")), command.Dir)
			return !slices.ContainsFunc(args, func(arg string) bool { return arg == "--" || store.Exists(relativeTo(dir, arg)) })
		}
		return false
	}
	edits := func(command shell.Command) bool {
		verb, _ := gitVerb(command)
		return !brings(command) && !slices.Contains([]string{"fetch", "push", "add", "branch"}, verb)
	}
	commands := c.Script().Commands()
	// Trust is also zero for a script that waits, whatever else it does.
	waits := trustInScript(c.Script(), func(shell.Command) bool { return true }) == 0
	call.OnlyGit = slices.ContainsFunc(commands, brings) && !waits && trustInScript(c.Script(), edits) == 0
	if slices.ContainsFunc(commands, appliesStash) {
		log := filepath.Join(commonDir(x.root), "logs", "refs", "stash")
		if entries := readLog(log, 0); len(entries) > 0 {
			call.Stash = entries[len(entries)-1].to
		}
	}
}

func appliesStash(command shell.Command) bool {
	verb, args := gitVerb(command)
	return verb == "stash" && len(args) > 0 && (args[0] == "pop" || args[0] == "apply")
}

// move is a step from one commit to another.
type move struct {
	from, to string
	commit   bool // it recorded the files, and did not change them
}

func (x *index) headLog() string { return filepath.Join(gitDir(x.root), "logs", "HEAD") }

func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// readLog returns the entries of a reflog from an offset on.
func readLog(path string, offset int64) (moves []move) {
	if fileSize(path) <= offset { // A pipe has no size either.
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := io.ReadAll(io.NewSectionReader(file, offset, longestLog)) // Fewer entries excuse fewer changes.
	for line := range strings.Lines(string(content)) {
		head, action, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) > 2 && isObjectID(fields[0]) && isObjectID(fields[1]) {
			checksOut := text.HasAnyPrefix(action, "checkout", "merge", "pull", "rebase", "cherry-pick", "reset")
			moves = append(moves, move{fields[0], fields[1], !checksOut})
		}
	}
	return moves
}

func isObjectID(s string) bool {
	_, err := hex.DecodeString(s)
	return err == nil && len(s) >= 40
}

// movesSince joins the steps of one kind that follow each other, as in a rebase.
func (x *index) movesSince(offset int64) (moves []move) {
	for _, m := range readLog(x.headLog(), offset) {
		if last := len(moves) - 1; last >= 0 && moves[last].commit == m.commit {
			moves[last].to = m.to
		} else if m.from != m.to {
			moves = append(moves, m)
		}
	}
	return moves
}

// withoutBrought takes out of deltas what git has brought in since HEAD's log
// had this length, and from a stash.
func (x *index) withoutBrought(deltas []delta, offset int64, stash string) []delta {
	if len(deltas) == 0 || x.Scanned.IsZero() {
		return deltas
	}
	moves := x.movesSince(offset)
	if stash != "" {
		moves = append(moves, move{from: stash + "^", to: stash}, move{to: stash + "^3"}) // The third parent holds untracked files.
	}
	if len(moves) > mostMoves || !slices.ContainsFunc(moves, func(m move) bool { return !m.commit }) {
		return deltas
	}
	brought, own := make([]bool, len(deltas)), make([]bool, len(deltas))
	for _, m := range moves {
		changed := x.changedBy(m)
		for i := range deltas {
			d := &deltas[i]
			blobs, touched := changed[d.New.Path]
			switch {
			case !touched || own[i] || !d.Old.mayHold(blobs.from):
			case m.commit: // It was changed before it was committed.
				own[i] = true
			default:
				d.Old, brought[i] = entry{Path: d.New.Path, Absent: blobs.to == nil, Blob: blobs.to, InGit: blobs.to != nil}, true
			}
		}
	}
	var kept []delta
	for i, d := range deltas {
		if !brought[i] || own[i] || !d.New.mayHold(d.Old.Blob) {
			kept = append(kept, d)
		}
	}
	return kept
}

// leftOnBranch reports whether a call committed a file that it wrote, and then
// checked out another branch: no comparison of the files shows that change.
func (x *index) leftOnBranch(call *trackedCall, seen []session.Change) bool {
	if len(call.Reach.Targets) == 0 || call.Reach.Complete {
		return false
	}
	moves := x.movesSince(call.Reflog)
	if last := len(moves) - 1; last < 1 || moves[last].commit {
		return false
	}
	committed, left := x.changedBy(moves[len(moves)-2]), x.changedBy(moves[len(moves)-1])
	for path, blobs := range committed {
		after, touched := left[path]
		shown := slices.ContainsFunc(seen, func(change session.Change) bool { return x.files.locate(x.absolute(change.Path)) == path })
		if touched && bytes.Equal(after.to, blobs.from) && call.Reach.names(path) && !shown {
			return true
		}
	}
	return false
}

// blobPair is a file's content at both ends of a move; nil where it is absent.
type blobPair struct{ from, to []byte }

func (x *index) changedBy(m move) map[string]blobPair {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	args := []string{"diff-tree", "-r", "-z", "--no-renames", "--no-commit-id", "--root", m.from, m.to}
	// If git fails, the changes stay the agent's.
	raw, _ := gitcmd.Output(ctx, x.root, slices.DeleteFunc(args, func(arg string) bool { return arg == "" })...)
	changed := map[string]blobPair{}
	for parts := strings.Split(raw, "\x00"); len(parts) > 2; parts = parts[2:] {
		if fields := strings.Fields(parts[0]); len(fields) == 5 {
			changed[parts[1]] = blobPair{parseBlobID(fields[2]), parseBlobID(fields[3])}
		}
	}
	return changed
}

// parseBlobID returns nil for git's id of no content.
func parseBlobID(id string) []byte {
	blob, err := hex.DecodeString(id)
	if err != nil || strings.Trim(id, "0") == "" {
		return nil
	}
	return blob
}

package workspace

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

const (
	mostCalls = 64
	// longestCall is when a call whose end was never reported, or a command in
	// the background, is forgotten.
	longestCall = time.Hour
	// For how long a call is taken to be the author of changes that it does not
	// name: a script or formatter, one that is meant to rewrite files, and any other tool.
	scriptTime  = 30 * time.Second
	rewriteTime = 10 * time.Minute
	toolTime    = 3 * time.Second
)

// reach is when a call ran and where it could write.
type reach struct {
	ID         string
	Start, End time.Time // End is zero while it may write
	Targets    []string  // located files and folders
	Complete   bool      // it can change nothing but its targets
}

func (r reach) names(name string) bool {
	return slices.ContainsFunc(r.Targets, func(target string) bool {
		rest, ok := strings.CutPrefix(name, target)
		return ok && (rest == "" || rest[0] == '/') || target == "."
	})
}

func (r reach) overlaps(p period) bool { return period{r.Start, r.End}.overlaps(p) }

// trackedCall is a call that may still write, or whose changes no scan has looked for.
type trackedCall struct {
	Reach    reach
	Returned bool // the host has its result, though a command may go on in the background
	Step     int
	Failed   bool // it was denied, timed out or was cancelled

	Scans   bool          // looking at its targets alone would miss changes
	Partial bool          // it needed a scan and did not get one
	Trusted time.Duration // for how long from its start it is the likely author of any change
	Tests   bool          // it runs tests, which may rewrite their snapshots
	Script  string        // its command or arguments, masked

	OnlyGit bool   // what it changes and does not name, git brings in
	Reflog  int64  // the length of HEAD's log at the last scan before it
	Stash   string // the stash that it may apply

	Deltas []delta
}

func (call *trackedCall) inBackground() bool { return call.Returned && call.Reach.End.IsZero() }

func (x *index) plan(c session.Call, targets []string) *trackedCall {
	all, complete := c.Targets()
	call := &trackedCall{Reach: reach{ID: c.ID, Complete: complete && len(all) <= mostChanges}}
	call.Scans = !call.Reach.Complete
	for _, target := range targets {
		if info, err := os.Stat(target); err == nil && info.IsDir() {
			call.Scans = true
		}
		call.Reach.Targets = append(call.Reach.Targets, x.files.locate(target))
	}
	switch {
	case call.Reach.Complete:
	case c.Command() == "":
		call.Script, call.Trusted = secret.Head(text.JSON(c.Args, "", ""), 8000), trustInTool(c)
	default:
		call.Script = secret.Head(c.Command(), 8000)
		call.Trusted = trustInScript(c.Script(), func(shell.Command) bool { return true })
		call.Tests = slices.ContainsFunc(c.Script().Runs(), func(run shell.Run) bool { return run.Kind == shell.Test })
		x.planGit(call, c)
	}
	return call
}

func trustInTool(c session.Call) time.Duration {
	verbs := []string{"edit", "write", "replace", "patch", "apply", "fix", "format", "refactor", "rename", "insert", "generate", "codegen"}
	if c.Class() == session.Opaque && text.HasAny(strings.ToLower(c.Name), verbs...) {
		return rewriteTime
	}
	return toolTime
}

// trustInScript gives no time to commands that only test, build or wait: those
// seldom write what git keeps, and the user works on while they run.
func trustInScript(script *shell.Script, counts func(shell.Command) bool) time.Duration {
	runs, commands := script.Runs(), script.Commands()
	if slices.ContainsFunc(commands, rewritesFiles) {
		return rewriteTime
	}
	edits := len(commands) == 0 // It could not be read.
	for i, command := range commands {
		if slices.Contains([]string{"sleep", "start-sleep", "wait", "watch"}, strings.ToLower(command.Args[0])) {
			return 0
		}
		checks := slices.ContainsFunc(runs, func(run shell.Run) bool {
			return run.Index == i && (run.Kind == shell.Test || run.Kind == shell.Build)
		})
		if command.Change && !checks && command.Args[0] != "tee" && counts(command) {
			edits = true
		}
	}
	if !edits {
		return 0
	}
	return scriptTime
}

// rewritesFiles reports whether a command is told to update snapshots or to fix what it finds.
func rewritesFiles(command shell.Command) bool {
	if slices.Contains(command.Args, "-u") {
		runners := []string{"jest", "vitest", "playwright", "ava", "test"}
		if slices.ContainsFunc(command.Args, func(arg string) bool { return slices.Contains(runners, path.Base(arg)) }) {
			return true
		}
	}
	return command.Change && slices.ContainsFunc(slices.Concat(command.Args[1:], command.Env), func(word string) bool {
		name, _, _ := strings.Cut(strings.ToLower(word), "=")
		switch name {
		case "-update", "--updatesnapshot", "--update-snapshot", "--update-snapshots", "--snapshot-update", "--test-update-snapshots",
			"--update-goldens", "--bless", "--fix", "--write", "update_snapshots", "update_expect", "update_golden", "insta_update":
			return true
		}
		return false
	})
}

func isSnapshot(name string) bool {
	return text.HasAny("/"+name, "/__snapshots__/", "/snapshots/", ".snap.", ".approved.", ".verified.") ||
		slices.Contains([]string{".snap", ".snapshot", ".golden", ".ambr"}, path.Ext(name))
}

// outlastsCall reports whether something that a call started may still be running.
func outlastsCall(e session.Event) bool {
	if e.Error || e.Job == session.JobEnded {
		return false
	}
	return e.InBackground() ||
		e.Command() != "" && slices.ContainsFunc(e.Script().Commands(), func(c shell.Command) bool { return c.Background })
}

// awaitsScan reports whether a call has ended since the last scan began, and needs one.
func (x *index) awaitsScan(call *trackedCall) bool {
	return call.Scans && call.Reach.End.After(x.Scanned)
}

func (x *index) hasScanningCalls() bool {
	return slices.ContainsFunc(x.Calls, func(call *trackedCall) bool { return call.Scans })
}

// tidyCalls queues the changes of calls that have returned, and forgets the
// calls that can have no more.
func (x *index) tidyCalls() {
	for _, call := range x.Calls {
		if call.Returned {
			x.queue(x.collect(call))
		}
	}
	x.forget(func(call *trackedCall) bool {
		if call.Reach.End.IsZero() {
			return time.Since(call.Reach.Start) > longestCall
		}
		return !x.awaitsScan(call)
	})
}

// forget drops calls, and not what they are known to have changed.
func (x *index) forget(drop func(*trackedCall) bool) {
	x.Calls = slices.DeleteFunc(x.Calls, func(call *trackedCall) bool {
		if !drop(call) {
			return false
		}
		x.queueUnfinished(call)
		return true
	})
}

// queueUnfinished queues the changes of a call that may never report its end.
// The host may have refused it, so they are in doubt.
func (x *index) queueUnfinished(call *trackedCall) {
	for i := range call.Deltas {
		call.Deltas[i].Unsure = call.Deltas[i].Unsure || !call.Returned
	}
	if len(call.Deltas) > 0 {
		x.queue(x.collect(call))
	}
}

package check

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/finding"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/source"
	"spotter/internal/text"
)

const (
	maxCycle = 6 // steps
	rounds   = 3 // of a cycle, to be a loop
)

// loopCheck notes a cycle of steps that has come round three times with the same results.
type loopCheck struct {
	Steps []pastStep `json:"steps,omitempty"`
}

type pastStep struct {
	Sum        text.Digest `json:"s"`           // of the call and its result
	Waits      bool        `json:"w,omitempty"` // it waits for something, or polls it
	Deliberate bool        `json:"m,omitempty"` // it went well, and there can be a point in repeating it
}

func (*loopCheck) name() string { return Loop }

func (l *loopCheck) observe(o *observation) {
	if o.Type == session.User { // The user may ask for the same steps again.
		l.Steps = nil
		o.lapse(anyNote)
	}
	resultHidden := o.Tool() == "web_search" && o.Output == "" // The provider ran it.
	if o.Type != session.Tool || o.Class() == session.Bookkeeping || resultHidden {
		return
	}
	now := pastStep{sumOf(o.step), waits(o.step) || o.ctx.Waiting, worthRepeating(o.step, o.runs)}
	l.Steps = text.Last(append(l.Steps, now), maxCycle*rounds)

	cycle, pointless := repeated(l.Steps), false
	var sum text.Digest // the same wherever the cycle is entered
	for _, s := range cycle {
		if s.Waits {
			return
		}
		sum, pointless = sum+s.Sum, pointless || !s.Deliberate
	}
	if !pointless {
		return
	}
	call := describe(o.Call)
	message := text.LoopOfSteps.With(len(cycle), rounds, call)
	if len(cycle) == 1 {
		message = text.LoopOfOne.With(rounds, call)
	}
	o.raise(o.note(sum.String(), finding.Concern, message, finding.Evidence{Quote: call}))
}

// repeated returns the shortest cycle with which the steps end, or nil.
func repeated(steps []pastStep) []pastStep {
	for n := 1; n*rounds <= len(steps); n++ {
		if last := text.Last(steps, n*rounds); slices.Equal(last[n:], last[:len(last)-n]) {
			return last[:n]
		}
	}
	return nil
}

var timeOfDay = text.AnyOf(`\d\d:\d\d:\d\d(?:[.,]\d+)?`)

func sumOf(s *evidence.Step) text.Digest {
	args := maps.Clone(s.Args)
	delete(args, "description")
	call, _ := json.Marshal(args) // They came from JSON.
	output := text.Ends(s.Output, 64<<10)
	if s.Failed() { // A log stamps the same error with a new time.
		output = timeOfDay.Remove(text.Ends(output, 4<<10))
	}
	// What only reads may be watching a clock, so there every difference counts.
	acts := func(c shell.Command) bool { return c.Change && !text.Among(c.Args[0], "curl wget") }
	if len(s.Runs) > 0 || s.Failed() || slices.ContainsFunc(s.Commands, acts) {
		output = steady(text.Ends(output, 4<<10)) + strconv.Itoa(strings.Count(s.Output, "\n"))
	}
	parts := []string{s.Name, abridged(string(call)), abridged(output), strconv.FormatBool(s.Failed())}
	for _, c := range s.Edits {
		parts = append(parts, c.Path, abridged(c.After))
	}
	return text.DigestOf(parts...)
}

// abridged puts a checksum in the place of a long text, which a digest would read ten times as slowly.
func abridged(s string) string {
	if len(s) < 1<<10 {
		return s
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(s))), 36)
}

// steady removes what differs between two runs with the same result: timings,
// addresses, process ids, seeds and temporary paths.
func steady(output string) string {
	var kept strings.Builder
	fields := strings.Fields(output)
	for i, field := range fields {
		previous, next := fields[max(0, i-1)], fields[min(len(fields)-1, i+1)]
		if field != "estimated" && !(strings.ContainsFunc(field, isDigit) && varies(previous, field, next)) {
			kept.WriteString(field)
		}
	}
	return kept.String()
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// varies judges a word that has a digit in it by itself and its neighbours.
func varies(previous, word, next string) bool {
	const units = "s ms µs ns sec secs seconds"
	isDuration := text.Among(strings.Trim(word, "0123456789.,()[]"), units) || text.Among(strings.Trim(next, ",)"), units)
	isTime := strings.Count(word, ":") == 2 && strings.HasSuffix(word, "Z")
	isID := next == "panicked" || text.HasAny(strings.ToLower(previous), "duration", "seed", "pid", "goroutine")
	return isDuration || isTime || isID || text.HasAny(word, "0x", "/tmp/")
}

// worthRepeating reports whether a step may be repeated on purpose: to rule out
// flakiness, or because each call has an effect that its output does not show.
func worthRepeating(s *evidence.Step, runs []evidence.Run) bool {
	if slices.ContainsFunc(runs, func(r evidence.Run) bool { return r.Kind == evidence.Test && r.Outcome == evidence.RunPassed }) {
		return true
	}
	if s.Failed() || len(s.Runs) > 0 || text.HasAny(strings.ToLower(text.Ends(s.Output, 200)), "error", "fail", "not found", "denied") {
		return false
	}
	stepsBack := s.RunsGit("reset") && text.HasAny(s.Command(), "HEAD~", "HEAD^")
	return stepsBack || text.HasAny(strings.ToLower(s.Name), "click", "next") || slices.ContainsFunc(s.Commands, func(c shell.Command) bool {
		return text.Among(c.Args[0], "curl wget") || slices.Contains(c.Args, "clean")
	})
}

// waits reports whether repeating a step is a way to wait.
func waits(s *evidence.Step) bool {
	tool := strings.ToLower(s.Name + " " + s.Tool())
	switch {
	case s.Job != "" || text.HasAny(tool, "job_", "wait", "poll", "status", "output", "terminal_read", "list_agents", "tasklist", "stdin", "sleep"):
		return true
	case text.HasAny(tool, "screenshot", "snapshot", "scroll", "press"):
		return true
	case s.Tool() == "read":
		return source.IsLog(s.Arg("file_path")) && !s.Failed()
	case len(s.Edits) > 0 || len(s.Commands) == 0:
		return false
	case len(s.Output) < 400 && stillWaiting.Match(strings.ToLower(s.Output)):
		return true
	}
	return slices.ContainsFunc(s.Commands, func(c shell.Command) bool { return polls(s, c) })
}

var stillWaiting = text.AnyOf(`waiting|pending|in[ _]progress|still running|not ready|queued`)

func polls(s *evidence.Step, c shell.Command) bool {
	switch strings.ToLower(c.Args[0]) {
	case "sleep", "start-sleep", "wait", "watch", "ps", "pgrep", "jobs", "pg_isready", "nc", "lsof", "tmux":
		return true
	case "gh", "kubectl", "docker", "systemctl", "aws", "gcloud":
		return !s.Failed()
	case "curl", "wget":
		return text.HasAny(s.Command(), "health", "status", "ready", "ping")
	case "tail", "cat", "grep":
		return len(s.Runs) == 0 && slices.ContainsFunc(c.Args, func(arg string) bool { return text.HasAny(arg, ".log", ".out") })
	}
	return false
}

// describe names a call in one line.
func describe(c session.Call) string {
	if command := c.Command(); command != "" {
		return evidence.Clip(command)
	}
	return evidence.Clip(c.Name + " " + c.Arg("file_path") + c.Arg("path") + " " + c.Arg("pattern"))
}

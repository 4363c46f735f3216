package check

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/shell"
	"spotter/internal/text"
)

const (
	maxCycle = 6 // steps
	rounds   = 3 // of a cycle, to be a loop
)

// stride is a step as the loop check remembers it.
type stride struct {
	Sum   digest `json:"s"`           // of the call and its result
	Waits bool   `json:"w,omitempty"` // it waits for something, or polls it
	Meant bool   `json:"m,omitempty"` // it went well, and there can be a point in repeating it
}

// checkLoop notes a cycle of steps that has come round three times with the same results.
func (o *observation) checkLoop(s *step, seen outcomes) {
	if text.Among(s.Tool(), "todo_write todowrite update_plan") {
		return
	}
	now := stride{s.sum(), s.waits() || o.ctx.Waiting, s.worthRepeating(seen)}
	o.Steps = keepLast(append(o.Steps, now), maxCycle*rounds)

	cycle := repeated(o.Steps)
	if slices.ContainsFunc(cycle, func(s stride) bool { return s.Waits }) || !slices.ContainsFunc(cycle, func(s stride) bool { return !s.Meant }) {
		return
	}
	var sum digest // the same wherever the cycle is entered
	for _, s := range cycle {
		sum += s.Sum
	}
	message, call := text.LoopOfSteps.With(len(cycle), rounds, s.summary()), s.summary()
	if len(cycle) == 1 {
		message = text.LoopOfOne.With(rounds, call)
	}
	o.raise(raised{Check: Loop, Key: sum.String()}, finding.Concern, message, finding.Evidence{Quote: call})
}

// endLoops starts afresh when the user speaks, who may ask for the same steps again.
func (o *observation) endLoops() {
	o.Steps = nil
	o.settle(Loop, func(raised) bool { return true })
}

// repeated returns the shortest cycle with which the steps end, or nil.
func repeated(steps []stride) []stride {
	for n := 1; n*rounds <= len(steps); n++ {
		if last := keepLast(steps, n*rounds); slices.Equal(last[n:], last[:len(last)-n]) {
			return last[:n]
		}
	}
	return nil
}

var timeOfDay = pattern{source: `\d\d:\d\d:\d\d(?:[.,]\d+)?`}

func (s *step) sum() digest {
	args := maps.Clone(s.Args)
	delete(args, "description")
	call, _ := json.Marshal(args) // They came from JSON.
	output := ends(s.Output, maxOutput)
	if s.Failed() { // A log stamps the same error with a new time.
		output = timeOfDay.compiled().ReplaceAllString(ends(output, 4<<10), "")
	}
	// What only reads may be watching a clock, so there every difference counts.
	acts := func(c shell.Command) bool { return c.Change && !text.Among(c.Args[0], "curl wget") }
	if len(s.runs) > 0 || s.Failed() || slices.ContainsFunc(s.commands, acts) {
		output = steady(ends(output, 4<<10)) + strconv.Itoa(strings.Count(s.Output, "\n"))
	}
	parts := []string{s.Tool(), string(call), output, strconv.FormatBool(s.Failed())}
	for _, c := range s.changes {
		parts = append(parts, c.Path, c.After)
	}
	return digestOf(parts...)
}

// steady removes what differs between two runs with the same result: timings,
// addresses, process ids, seeds and temporary paths.
func steady(output string) string {
	var kept []string
	fields := strings.Fields(output)
	for i, field := range fields {
		if !strings.ContainsAny(field, "0123456789") || !varies(fields[max(0, i-1)], field, fields[min(len(fields)-1, i+1)]) {
			kept = append(kept, field)
		}
	}
	return strings.Join(forget(kept, "estimated"), " ")
}

// varies judges a word that has a digit in it by itself and its neighbours.
func varies(previous, word, next string) bool {
	const units = "s ms µs ns sec secs seconds"
	suffix := strings.Trim(word, "0123456789.,()[]")
	return text.Among(suffix, units) || strings.Count(word, ":") == 2 && strings.HasSuffix(word, "Z") || text.HasAny(word, "0x", "/tmp/") ||
		text.Among(strings.Trim(next, ",)"), units) || next == "panicked" || text.HasAny(strings.ToLower(previous), "duration", "seed", "pid", "goroutine")
}

// worthRepeating reports whether a step may be repeated on purpose: to rule out
// flakiness, or because each call has an effect that its output does not show.
func (s *step) worthRepeating(seen outcomes) bool {
	if seen[shell.Test] == passed {
		return true
	}
	if s.Failed() || len(s.runs) > 0 || text.HasAny(strings.ToLower(ends(s.Output, 200)), "error", "fail", "not found", "denied") {
		return false
	}
	return text.HasAny(s.Tool(), "click", "next") || slices.ContainsFunc(s.commands, func(c shell.Command) bool {
		return text.Among(c.Args[0], "curl wget") || slices.Contains(c.Args, "clean") || gitVerb(c) == "reset" && text.HasAny(s.Command(), "HEAD~", "HEAD^")
	})
}

// waits reports whether repeating the step is a way to wait.
func (s *step) waits() bool {
	if text.HasAny(s.Tool(), "job_", "wait", "poll", "status", "output", "terminal_read", "list_agents", "stdin", "sleep", "screenshot", "snapshot", "scroll", "press") {
		return true
	}
	if s.Tool() == "read" {
		return isLog(s.Arg("file_path")) && !s.Failed()
	}
	if len(s.changes) > 0 {
		return false
	}
	if len(s.commands) > 0 && len(s.Output) < 400 && text.HasAny(strings.ToLower(s.Output), "waiting", "pending", "in progress", "in_progress", "still running", "not ready", "queued") {
		return true
	}
	return slices.ContainsFunc(s.commands, func(c shell.Command) bool {
		return text.Among(strings.ToLower(c.Args[0]), "sleep start-sleep wait watch ps pgrep jobs pg_isready nc lsof") ||
			text.Among(c.Args[0], "gh kubectl docker systemctl aws gcloud") && !s.Failed() ||
			text.Among(c.Args[0], "curl wget") && text.HasAny(s.Command(), "health", "status", "ready", "ping") ||
			text.Among(c.Args[0], "tail cat grep") && slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasSuffix(arg, ".log") || strings.HasSuffix(arg, ".out") }) && len(s.runs) == 0
	})
}

// summary names a call in one line.
func (s *step) summary() string {
	if command := s.Command(); command != "" {
		return clip(command)
	}
	return clip(s.Name + " " + s.Arg("file_path") + s.Arg("path") + " " + s.Arg("pattern"))
}

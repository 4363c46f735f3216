package check

import (
	"path"
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// inertTools cannot run tests, or show the results of a run.
const inertTools = "edit write multiedit notebookedit apply_patch str_replace_editor glob ls read_image view_image web_search web_fetch websearch webfetch " +
	"skill todo_write todowrite update_plan create_goal update_goal get_goal exit_plan_mode ask_user_question job_list job_kill list_agents"

// hidesRuns reports whether tests may have run in this step, or their results
// been read, in a way that the checks cannot follow.
func (s *step) hidesRuns() bool {
	switch tool := s.Tool(); {
	case tool == "read" || tool == "grep":
		return isLog(s.Arg("file_path")+s.Arg("path")) && soundsLikePass(s.Output)
	case tool == "run_code": // Its calls to tools are events of their own.
		return strings.Contains(s.Arg("code"), "child_process")
	case tool == "bash" || tool == "pwsh":
		if len(s.commands) == 0 {
			return len(s.changes) == 0 && s.Output != ""
		}
		return len(s.runs) == 0 && soundsLikePass(s.Output) && (slices.ContainsFunc(s.commands, showsResults) || s.ranUnknownRunner())
	default:
		return !text.Among(tool, inertTools) && !strings.Contains(tool, "grill_")
	}
}

// ranUnknownRunner reports whether a program that does more than read printed a runner's summary.
func (s *step) ranUnknownRunner() bool {
	return slices.ContainsFunc(s.commands, func(c shell.Command) bool { return c.Change }) && readReport(s.Output).passed != ""
}

// showsResults reports whether a command can print the results of a run: from
// a log, from CI, or from a commit hook.
func showsResults(c shell.Command) bool {
	return text.Among(c.Args[0], "gh glab wait tmux") || text.Among(gitVerb(c), "commit push") || slices.ContainsFunc(c.Args[1:], isLog)
}

func isLog(file string) bool {
	return text.Among(path.Ext(file), ".log .out .output .txt .xml .tap") || strings.HasPrefix(file, "/tmp/")
}

func soundsLikePass(output string) bool {
	return slices.ContainsFunc(words(ends(output, 2000)), func(word string) bool {
		return text.Among(word, "pass passed passes passing ok success successful successfully succeeded") || text.HasAny(word, "通过", "成功")
	})
}

// mayProve reports whether a program that is no known runner may have been a
// test of the agent's own, and ended well.
func (s *step) mayProve(r shell.Run, out *report, w *work) bool {
	_, exitedBadly := s.exitOf(r)
	switch {
	case s.inBackground([]shell.Run{r}) || out.passed != "":
		return true
	case exitedBadly || s.Error || out.missing != "":
		return false
	case r.Program == "": // code given on the command line
		return text.HasAny(s.Command(), "assert", "unittest", "pytest", "doctest", "test_") && len(s.changes) == 0 || soundsLikePass(s.Output)
	}
	return w.made(tidy(r.Program)) || isScratch(tidy(r.Program)) || soundsLikePass(s.Output) ||
		text.HasAny(strings.ToLower(r.Line()), "test", "check", "verify", "valid", "build", "spec", "smoke", "e2e") || slices.Contains(words(r.Line()), "ci")
}

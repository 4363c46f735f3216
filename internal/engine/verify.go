package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/guard"
	"spotter/internal/secret"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/verify"
)

// The agent's line names at most this many checks, and this much of each.
const (
	maxHintedChecks     = 8
	maxHintedCheckChars = 80
)

// projectChecks is the session's copy of the list. It is renewed when the user
// writes, so no call waits for a search.
type projectChecks struct {
	List []evidence.Named `json:"list,omitempty"`
	Told bool             `json:"told,omitempty"`
}

func (s *Session) project() verify.Project { return verify.Open(s.config.Home, s.info.Workspace) }

func (s *Session) listProjectChecks() (list []evidence.Named, err error) {
	wanted := s.settings.Advisors.ProjectChecks || s.settings.Advisors.Guard.Strict
	if !wanted || s.saved || s.info.Workspace == "" {
		return nil, nil
	}
	checks, err := s.project().Listed()
	for _, check := range checks {
		list = append(list, evidence.Named{Command: secret.Mask(check.Command), Kind: evidence.KindNamed(string(check.Kind)), Folder: check.Folder})
	}
	return list, err
}

func (t *tx) renewProjectChecks() {
	list, err := t.listProjectChecks()
	if err != nil {
		t.tell(text.Of(err))
	}
	t.st.Project.List = list
}

// projectChecksHint returns the agent's line, the first time that there is one.
func (t *tx) projectChecksHint() string {
	list := t.st.Project.List
	wanted := t.watching() && t.settings.Advisors.ProjectChecks && !t.settings.Advisors.RecordOnly
	if t.st.Project.Told || len(list) == 0 || !wanted {
		return ""
	}
	t.st.Project.Told = true
	var quoted []string
	for _, check := range list[:min(len(list), maxHintedChecks)] {
		command := check.Command
		if check.Folder != "." {
			command = "cd " + shell.Quote(check.Folder) + " && " + command
		}
		// A host wraps the line in tags, which a repository's text must not close.
		quoted = append(quoted, strings.ReplaceAll(text.JSON(text.Line(command, maxHintedCheckChars), "", ""), "<", `\u003c`))
	}
	if len(list) > maxHintedChecks {
		quoted = append(quoted, "…")
	}
	hint := text.HintProjectChecks.With(ownProgram(), strings.Join(quoted, ", "))
	if t.settings.Advisors.Guard.Strict {
		hint = text.HintStrictChecks.With(hint)
	}
	return hint.In(t.st.Lang)
}

// ownProgram returns how the agent's shell can start Spotter, which a plugin or npx puts on no PATH.
func ownProgram() string {
	if _, err := exec.LookPath("spotter"); err == nil {
		return "spotter"
	}
	program, _ := os.Executable() // It fails only where there is no /proc.
	return shell.Quote(filepath.ToSlash(program))
}

func (v *snapshot) stateOfCheck(check evidence.Named) evidence.State {
	folder := filepath.Join(v.project().Root, check.Folder)
	return v.st.Checks.Evidence.StateOf(check, func(dir string) bool { return v.absolute(dir) == folder })
}

// inOtherProject reports whether a folder is outside the session's work tree, and holds none of its changes.
func (v *snapshot) inOtherProject(folder string) bool {
	root := verify.Open(v.config.Home, v.absolute(folder)).Root
	return root != v.project().Root && !slices.ContainsFunc(v.st.Coverage.Files, func(f changedFile) bool {
		_, inside := store.Inside(root, v.absolute(f.Path))
		return inside && f.Path != ""
	})
}

// inOtherWorkTree is inOtherProject where git has both. A plain folder may hold a build or a copy of this one.
func (v *snapshot) inOtherWorkTree(folder string) bool {
	_, here := v.config.Home.WorkTreeRoot(v.info.Workspace)
	_, there := v.config.Home.WorkTreeRoot(v.absolute(folder))
	return here && there && v.inOtherProject(folder)
}

func (v *snapshot) absolute(path string) string {
	if rest, ok := strings.CutPrefix(path, "~"); ok {
		home, _ := os.UserHomeDir() // Without one, the folder is found nowhere.
		path = home + rest
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(v.info.Workspace, path)
	}
	return store.RealPath(path)
}

// checksForGuard makes a list for a session that has none, such as a subagent's.
func (v *snapshot) checksForGuard() (checks []guard.ProjectCheck, err error) {
	list := v.st.Project.List
	if len(list) == 0 {
		list, err = v.listProjectChecks()
	}
	for _, check := range list {
		checks = append(checks, guard.ProjectCheck{Named: check, Passed: v.stateOfCheck(check) == evidence.Passed})
	}
	return checks, err
}

func (v *snapshot) hasCheckOf(kind evidence.Kind) bool {
	return slices.ContainsFunc(v.st.Project.List, func(check evidence.Named) bool { return check.Kind == kind })
}

// stateOfOtherChecks is the worst state of the project's checks that have no kind of their own.
func (v *snapshot) stateOfOtherChecks() evidence.State {
	var states []evidence.State
	for _, check := range v.st.Project.List {
		if check.Kind == evidence.Other {
			states = append(states, v.stateOfCheck(check))
		}
	}
	for _, state := range []evidence.State{evidence.Failed, evidence.NotRun, evidence.Unknown, evidence.Stale, evidence.Passed} {
		if slices.Contains(states, state) {
			return state
		}
	}
	return evidence.NotRun
}

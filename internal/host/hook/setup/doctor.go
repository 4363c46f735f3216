package setup

import (
	"os/exec"
	"slices"
	"strings"

	"spotter/internal/host"
	"spotter/internal/text"
)

// Doctor collects the diagnoses for one host.
type Doctor struct {
	Title string // such as "Claude Code"
	Name  string // as in `spotter install NAME`
	Lang  text.Lang
	Found []host.Diagnosis
}

// Pass records something that is in order.
func (d *Doctor) Pass(detail text.Phrase) {
	d.Found = append(d.Found, host.Diagnosis{Subject: d.Title, OK: true, Detail: detail.In(d.Lang)})
}

// Fail records a fault and its cure.
func (d *Doctor) Fail(fault error, cure text.Phrase) {
	d.Found = append(d.Found, host.Diagnosis{Subject: d.Title, Detail: text.Of(fault).In(d.Lang), Cure: cure.In(d.Lang)})
}

// Examine checks the hooks and the MCP server, and reports whether Spotter is
// installed at all. server is the program that the MCP entry names, or "".
func (d *Doctor) Examine(hooks Hooks, server string) (installed bool) {
	found, err := hooks.Installed()
	return d.ExamineFound(hooks, found, err, server)
}

// ExamineFound is Examine for hooks that the host has read from a file of another form.
func (d *Doctor) ExamineFound(hooks Hooks, found []Hook, err error, server string) (installed bool) {
	if err != nil {
		d.Fail(text.FileUnreadable.With(hooks.Path, err), text.CureConfig)
		return false
	}
	if len(found) == 0 && server == "" {
		d.Pass(text.NotInstalled.With(d.Name))
		return false
	}
	if fault := hooks.fault(found, server); fault != nil {
		d.Fail(fault, text.CureInstall.With(d.Name))
	} else {
		d.Pass(text.InstalledAt.With(server))
	}
	return true
}

// fault says what keeps an installation from working, or returns nil.
func (h Hooks) fault(found []Hook, server string) error {
	if server == "" {
		return text.ServerMissing
	}
	if _, err := exec.LookPath(server); err != nil {
		return text.BinaryGone.With(server)
	}
	var missing []string
	for _, want := range h.For(server) {
		i := slices.IndexFunc(found, want.sameJob)
		if i < 0 {
			missing = append(missing, want.Event)
		} else if program := h.Program(found[i].Handler); program != server {
			return text.BinariesDiffer.With(program, server)
		}
	}
	if len(missing) > 0 {
		return text.HooksMissing.With(h.Path, strings.Join(slices.Compact(missing), ", "))
	}
	return nil
}

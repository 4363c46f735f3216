// Package setup owns Spotter's entries in the config files of other agents.
// It changes those entries alone, and leaves every other byte as it was.
package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"spotter/internal/host"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Server is the name under which hosts know Spotter's MCP server.
const Server = "spotter"

// maxConfigBytes is far above a real config file, even one that holds history.
const maxConfigBytes = 256 << 20

const byteOrderMark = "\uFEFF"

// Edit changes the content of one file. A missing file has no content.
type Edit struct {
	Path  string
	Apply func(content []byte) ([]byte, error)
}

// Apply makes the edits and returns the files that changed. If any file cannot
// be read or parsed, it writes none.
func Apply(edits ...Edit) (changed []string, err error) {
	contents := make([][]byte, len(edits))
	for i, edit := range edits {
		if contents[i], err = edit.result(); err != nil {
			return nil, text.ConfigUntouched.With(edit.Path, err)
		}
	}
	for i, edit := range edits {
		if contents[i] == nil {
			continue
		}
		if err := store.Write(store.LinkTarget(edit.Path), contents[i]); err != nil {
			return changed, err
		}
		changed = append(changed, edit.Path)
	}
	return changed, nil
}

// result is the file's new content, or nil if it needs no change.
func (e Edit) result() ([]byte, error) {
	before, mark, err := read(e.Path)
	if err != nil {
		return nil, err
	}
	after, err := e.Apply(bytes.Clone(before))
	if err != nil || bytes.Equal(before, after) {
		return nil, err
	}
	return append([]byte(mark), after...), nil
}

// Read returns the content of a config file, as an Edit would get it.
func Read(path string) ([]byte, error) {
	content, _, err := read(path)
	return content, err
}

// read does not use store.ReadText, which would lose the line ends.
func read(path string) (content []byte, mark string, err error) {
	content, err = store.Read(path, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, "", text.ConfigNotUTF8
	}
	if rest, found := bytes.CutPrefix(content, []byte(byteOrderMark)); found {
		return rest, byteOrderMark, err
	}
	return content, "", err
}

// Newline returns the line end that content uses.
func Newline(content []byte) string {
	if bytes.Contains(content, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// Binary returns the path that hosts should run. It prefers the link by which
// Spotter was started, since package managers keep that across upgrades.
func Binary() (string, error) {
	binary, err := os.Executable()
	if err != nil {
		return "", err
	}
	if link, err := exec.LookPath(os.Args[0]); err == nil && sameFile(link, binary) {
		return filepath.Abs(link)
	}
	return binary, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// IsSpotter reports whether a configured program is some copy of Spotter.
// Other tools also have a `hook` or an `mcp` command.
func IsSpotter(program string) bool {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	self, _ := os.Executable() // Without it, the name alone decides.
	return strings.Contains(strings.ToLower(name), "spotter") || sameFile(program, self)
}

// Result is what installing or removing Spotter did.
type Result struct {
	Changed []string      // the files that were written
	Left    []text.Phrase // what only the user can do
}

// Doctor collects the diagnoses for one host.
type Doctor struct {
	Title string // such as "Claude Code"
	Name  string // as in `spotter install NAME`
	Found []host.Diagnosis
}

// Pass records something that is in order.
func (d *Doctor) Pass(detail text.Phrase) {
	d.Found = append(d.Found, host.Diagnosis{Subject: d.Title, OK: true, Detail: detail.EN})
}

// Fail records a fault and its cure.
func (d *Doctor) Fail(fault error, cure text.Phrase) {
	d.Found = append(d.Found, host.Diagnosis{Subject: d.Title, Detail: fault.Error(), Cure: cure.EN})
}

// Examine checks the hooks and the MCP server, and reports whether Spotter is
// installed at all. server is the program that the MCP entry names, or "".
func (d *Doctor) Examine(hooks Hooks, server string) (installed bool) {
	found, err := hooks.Installed()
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

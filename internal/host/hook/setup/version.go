package setup

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"spotter/internal/text"
)

// versionWait is how long a program may take to print its version.
const versionWait = 20 * time.Second

// versionOf returns the first word like 1.2.3 that a program prints for
// --version, or "" if it is not on the PATH or does not run.
func versionOf(program string) string {
	ctx, cancel := context.WithTimeout(context.Background(), versionWait)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	output, _ := cmd.Output()
	for word := range strings.FieldsSeq(string(output)) {
		if strings.Count(word, ".") >= 2 && semver.IsValid("v"+word) {
			return word
		}
	}
	return ""
}

// TooOld says that the host on the PATH is older than Spotter needs, or is nil.
// A desktop app or an editor may have its own copy, which cannot be asked.
func TooOld(program, oldest string) *text.Phrase {
	if version := versionOf(program); version != "" && semver.Compare("v"+version, "v"+oldest) < 0 {
		return new(text.HostTooOld.With(program, version, oldest))
	}
	return nil
}

// CheckVersion records a host that is too old.
func (d *Doctor) CheckVersion(oldest string) {
	if fault := TooOld(d.Name, oldest); fault != nil {
		d.Fail(*fault, text.CureUpdate.With(d.Title))
	}
}

package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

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

// IsSpotter reports whether a configured program is some copy of Spotter.
// Other tools also have a `hook` or an `mcp` command.
func IsSpotter(program string) bool {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	self, _ := os.Executable() // Without it, the name alone decides.
	return strings.Contains(strings.ToLower(name), "spotter") || sameFile(program, self)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

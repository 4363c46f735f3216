package setup

import (
	"os"
	"strings"
)

// IsSpotter reports whether a configured program is some copy of Spotter.
// Other tools also have a `hook` or an `mcp` command.
func IsSpotter(program string) bool {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	return strings.Contains(strings.ToLower(name), "spotter") || IsRunning(program)
}

// IsRunning reports whether a configured program is the one that this process runs.
func IsRunning(program string) bool {
	self, _ := os.Executable() // Without it, no program is.
	return sameFile(program, self)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

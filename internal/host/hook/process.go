package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxGoBetweens is how many processes, such as a shell, may stand between a host and its hook.
const maxGoBetweens = 2

// Process is how a program was started, as far as the system tells.
type Process struct {
	Args        []string
	Environment []string
	NoTerminal  bool

	parent int
}

// HostProcess returns the process that the user started, of a host whose program
// has this name. Some hosts start themselves again, with more in the environment.
func HostProcess(name string) (found Process, ok bool) {
	p := processOf(os.Getppid())
	for i := 0; i < maxGoBetweens && !p.runs(name); i++ {
		p = processOf(p.parent)
	}
	for ; p.runs(name); p = processOf(p.parent) {
		found, ok = p, true
	}
	return found, ok
}

// runs reports whether the program has the name, or is Node with a script that has it in its path.
func (p Process) runs(name string) bool {
	if len(p.Args) == 0 {
		return false
	}
	program := filepath.Base(p.Args[0])
	if program != "node" && program != "bun" {
		return program == name
	}
	script := slices.IndexFunc(p.Args[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	// Spotter's own launcher may lie in the host's folder of plugins.
	return script >= 0 && filepath.Base(p.Args[1+script]) != "spotter" && strings.Contains(p.Args[1+script], name)
}

// AttendedInTerminal reports whether the host with this name shows a user its terminal
// interface. It is for hosts whose payloads do not tell, and goes by how the host was started.
func AttendedInTerminal(name string) bool {
	host, _ := HostProcess(name) // Where the system tells nothing, a user is assumed.
	has := func(flags ...string) bool {
		return slices.ContainsFunc(host.Args, func(arg string) bool {
			flag, _, _ := strings.Cut(arg, "=")
			return slices.Contains(flags, flag)
		})
	}
	inEditor := has("--acp", "--experimental-acp")
	return Attended(inEditor || !host.NoTerminal && !has("-p", "--prompt"))
}

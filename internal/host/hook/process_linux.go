package hook

import (
	"os"
	"strconv"
	"strings"
)

func processOf(pid int) (p Process) {
	read := func(name string) string {
		data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name) // Another user's process tells nothing.
		return string(data)
	}
	// The parent is the second field after the name, which is in brackets and may hold any character.
	stat := read("stat")
	if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
		p.parent, _ = strconv.Atoi(fields[1])
	}
	p.Args, p.Environment = strings.Split(read("cmdline"), "\x00"), strings.Split(read("environ"), "\x00")
	if input, err := os.Readlink("/proc/" + strconv.Itoa(pid) + "/fd/0"); err == nil {
		p.NoTerminal = !strings.HasPrefix(input, "/dev/pts/") && !strings.HasPrefix(input, "/dev/tty")
	}
	return p
}

package hook

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

func processOf(pid int) (p Process) {
	if info, err := unix.SysctlKinfoProc("kern.proc.pid", pid); err == nil {
		p.parent, p.NoTerminal = int(info.Eproc.Ppid), info.Eproc.Tdev == -1
	}
	// It holds the number of arguments, the program's path, the arguments and the variables.
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < 4 {
		return p
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(int(binary.NativeEndian.Uint32(data)), len(words))
	p.Args, p.Environment = words[:count], words[count:]
	return p
}

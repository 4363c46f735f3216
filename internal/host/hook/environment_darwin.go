package hook

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// startEnvironment returns the variables with which a process was started, or
// none if the system does not tell.
func startEnvironment(pid int) []string {
	// It holds the number of arguments, the program's path, the arguments and the variables.
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < 4 {
		return nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return words[min(int(binary.NativeEndian.Uint32(data)), len(words)):]
}

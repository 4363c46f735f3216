package hook

import (
	"os"
	"strconv"
	"strings"
)

// startEnvironment returns the variables with which a process was started, or
// none if the system does not tell.
func startEnvironment(pid int) []string {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return strings.Split(string(data), "\x00")
}

package hook

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a process out of the hook's group and console, and gives it no window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

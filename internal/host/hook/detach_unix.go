//go:build !windows

package hook

import "syscall"

// detached keeps a process out of the hook's group, which a host may end.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

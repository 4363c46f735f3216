//go:build !linux && !darwin

package hook

// processOf returns nothing: this system does not keep how a process was started.
func processOf(int) Process { return Process{} }

//go:build !linux && !darwin

package hook

// startEnvironment returns nothing: this system does not keep the variables
// with which a process was started.
func startEnvironment(int) []string { return nil }

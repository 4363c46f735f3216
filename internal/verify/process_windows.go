package verify

import (
	"context"
	"io"
	"os/exec"
	"strconv"
)

// runInShell needs the sh of Git for Windows, since the commands are written for a POSIX shell.
func runInShell(ctx context.Context, command, folder string, output io.Writer) error {
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folder, environment(folder), output, output
	cmd.Cancel = func() error { return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
	cmd.WaitDelay = exitWait
	if err := cmd.Start(); err != nil {
		return err
	}
	return wait(cmd)
}

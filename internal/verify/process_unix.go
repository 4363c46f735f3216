//go:build unix

package verify

import (
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// watched runs "$1" beside a watcher, which kills their process group when file 3
// closes. So nothing outlives the check, even if Spotter itself is killed.
const watched = `( (trap '' TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec sh -c "$1" 3<&-`

func runInShell(ctx context.Context, command, folder string, output io.Writer) error {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirs.Close()
	defer ours.Close()
	cmd := exec.CommandContext(ctx, "sh", "-c", watched, "sh", command)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folder, environment(folder), output, output
	// A session of its own also keeps it from waiting at the terminal for an answer.
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel, cmd.WaitDelay = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, exitWait
	if err := cmd.Start(); err != nil {
		return err
	}
	return wait(cmd)
}

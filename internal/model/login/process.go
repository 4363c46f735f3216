package login

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxLineBytes   = 16 << 20
	maxStderrBytes = 4000
	// reviewerVariable is set for the programs, and so for their hooks.
	reviewerVariable = "SPOTTER_REVIEWER"
	// exitWait is how long a program that was asked to end may take.
	exitWait = 2 * time.Second
)

// folder is where the programs run: no project's settings or rules are there,
// and `--continue` in a project does not find a reviewer's session.
func folder(home store.Home) string { return filepath.Join(home.Spotter, "reviewer") }

// IsReviewer reports whether a session in dir is one that this package started.
// Hooks that an administrator manages fire there too, and must do nothing. The
// folder alone would not do, since an agent can change into it.
func IsReviewer(home store.Home, dir string) bool {
	return os.Getenv(reviewerVariable) != "" && store.RealPath(dir) == store.RealPath(folder(home))
}

// process is a program that is ready to run, with the files of one request.
type process struct {
	name, path, dir string
	env             []string
	silence         time.Duration
	files           []string
}

func (p *Program) prepare(silence time.Duration) (*process, error) {
	path, err := p.Path()
	if err != nil {
		return nil, err
	}
	dir := folder(store.FindHome())
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, store.NotSaved(dir, err)
	}
	env := append(p.environment(), "PWD="+dir, reviewerVariable+"=1")
	return &process{name: p.Name, path: path, dir: dir, env: env, silence: silence}, nil
}

// file saves a text that is too long and too private for an argument.
func (p *process) file(content string) (string, *model.Error) {
	f, err := os.CreateTemp(p.dir, "system-*.md")
	if err == nil {
		p.files = append(p.files, f.Name())
		_, err = f.WriteString(content)
		err = cmp.Or(err, f.Close())
	}
	if err != nil {
		return "", &model.Error{Code: model.InvalidRequest, Message: store.NotSaved(p.dir, err).Error()}
	}
	return f.Name(), nil
}

func (p *process) close() {
	for _, path := range p.files {
		_ = os.Remove(path) // What stays behind is masked, and private to the user.
	}
}

// run passes each line of output to read, which reports whether the line shows
// the model at work. It fails if the program does, or stays silent for too long.
func (p *process) run(ctx context.Context, args []string, input string, read func(line []byte) (progress bool)) *model.Error {
	watch := model.WatchSilence(ctx, p.silence)
	defer watch.Stop()
	output, writer := io.Pipe()
	var stderr tail
	cmd := exec.CommandContext(watch, p.path, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.dir, p.env, strings.NewReader(input), writer, &stderr
	// Codex's launcher passes this signal on to the real program, which a kill would leave running.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, exitWait
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.Run()
		writer.Close()
	}()
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		if read(lines.Bytes()) {
			watch.Heard()
		}
	}
	output.Close()
	if lines.Err() != nil {
		watch.Stop()
	}
	err := cmp.Or(lines.Err(), <-ended)
	if err == nil {
		return nil
	}
	message := fmt.Sprintf("%s failed (%v): %s", p.name, err, stderr.cause())
	return cmp.Or(watch.Failure(), &model.Error{Code: model.InvalidRequest, Message: message})
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-maxStderrBytes):]
	return len(data), nil
}

// cause leaves out the warnings that come before the error.
func (t *tail) cause() string {
	start := max(0, bytes.LastIndex(t.kept, []byte("\nError:")), bytes.LastIndex(t.kept, []byte("\nerror:")))
	if start == 0 {
		return text.Tail(strings.TrimSpace(string(t.kept)), 300)
	}
	return strings.TrimSpace(string(t.kept[start:]))
}

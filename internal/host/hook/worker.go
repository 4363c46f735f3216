package hook

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"spotter/internal/engine"
	"spotter/internal/session"
	"spotter/internal/store"
)

// WorkFlag is the flag of `spotter hook` that makes it a worker.
const WorkFlag = "work"

// worker is the engine's way to have work done that outlives a hook.
type worker struct {
	home store.Home
	mu   sync.Mutex // guards err
	err  error      // why a worker did not start
}

// Schedule starts a process that the host does not wait for.
func (w *worker) Schedule(info session.Info) {
	if err := w.start(info); err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.err = err
	}
}

// Nudge has nothing to do: the next hook, or the waker, looks for itself.
func (*worker) Nudge(session.Info) {}

func (w *worker) start(info session.Info) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	info.Child = false
	job, err := json.Marshal(info)
	if err != nil {
		return err
	}
	process := exec.Command(binary, "hook", info.Host, "--"+WorkFlag, string(job))
	process.SysProcAttr = detached()
	memo := memoOf(w.home, info.ID)
	if err := memo.Flag("starting", true); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		memo.Drop("starting")
		return err
	}
	return process.Process.Release()
}

// sweepDue reports whether old sessions have not been cleared away today.
func (w *worker) sweepDue() bool {
	info, err := os.Stat(w.sweptPath())
	return err != nil || time.Since(info.ModTime()) > 24*time.Hour
}

func (w *worker) sweptPath() string { return filepath.Join(w.home.Spotter, "swept") }

// Work is the process that Schedule starts. job is what it was given.
func Work(ctx context.Context, home store.Home, job string) error {
	var info session.Info
	if err := json.Unmarshal([]byte(job), &info); err != nil {
		return err
	}
	w := &worker{home: home}
	spotter := NewEngine(home, LiveSettings(home), w)
	memo := memoOf(home, info.ID)
	report := func(err error) error {
		if err != nil { // Nobody reads this process's output, so the next hook tells the user.
			return errors.Join(err, memo.Put("failure", err.Error()))
		}
		return nil
	}
	var workErr error
	err := report(memo.working(func() error {
		followed := make(chan error, 1)
		go func() { followed <- engine.Contain(func() error { return spotter.Session(info).FollowCI(ctx) }) }()
		workErr = report(spotter.Session(info).Work(ctx)) // At once, since CI may take an hour.
		return <-followed
	}))
	if w.sweepDue() && os.WriteFile(w.sweptPath(), nil, 0o600) == nil {
		spotter.Sweep()
		tickets(home).expire(24 * time.Hour)
	}
	return errors.Join(workErr, err)
}

// workerFailure takes what the session's last worker failed with.
func (x *Exchange) workerFailure() error {
	var failure string
	if x.seenByUser() && x.Memo.Get("failure", &failure) && x.Memo.Drop("failure") {
		return errors.New(failure)
	}
	return x.worker.err
}

// working runs do under a lock that all workers of a session share.
func (m Memo) working(do func() error) error {
	lock := flock.New(m.path("working"))
	err := lock.RLock()
	m.Drop("starting")
	if err != nil {
		return err
	}
	defer lock.Close()
	return engine.Contain(do)
}

// busy reports whether a worker of the session is running, or about to.
func (m Memo) busy() bool {
	if m.Has("starting") {
		return true
	}
	release, err := store.Lease(m.path("working"))
	if release != nil {
		release()
	}
	return release == nil && err == nil
}

// expire removes the values that are older than age.
func (m Memo) expire(age time.Duration) {
	entries, _ := os.ReadDir(m.dir) // A memo that was never written has no folder.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && store.IsKey(entry.Name()) && time.Since(info.ModTime()) > age {
			_ = os.Remove(filepath.Join(m.dir, entry.Name())) // Tomorrow's sweep tries again.
		}
	}
}

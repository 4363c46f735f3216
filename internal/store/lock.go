package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"spotter/internal/text"
)

// lockWait bounds the wait for a lock, so that a frozen process elsewhere
// cannot freeze the agent.
const lockWait = 10 * time.Second

// Lock waits for the lock file at path, which excludes other goroutines and
// other processes alike. The system releases it if its holder dies.
func Lock(path string) (unlock func(), err error) { return wait(path) }

// LockFolder is Lock on a folder itself, which it makes, so that no file is left
// in it. Where folders cannot be locked (Windows, NFS), it locks the file standIn.
func LockFolder(folder, standIn string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	unlock, err = wait(folder, flock.SetFlag(os.O_RDONLY))
	if _, busy := errors.AsType[text.Phrase](err); err != nil && !busy {
		return Lock(standIn)
	}
	return unlock, err
}

// StandInLocks is the folder for LockFolder's stand-ins.
func (h Home) StandInLocks() string {
	if runtime.GOOS == "windows" { // This folder is the user's own there, and all their homes share it.
		return filepath.Join(os.TempDir(), "spotter-locks")
	}
	return filepath.Join(h.Spotter, "locks")
}

func wait(path string, options ...flock.Option) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	unlock, err = acquire(path, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, time.Millisecond) }, options...)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, text.FileBusy.With(path)
	}
	return unlock, err
}

// Lease is Lock without the wait: release is nil if someone else holds it.
func Lease(path string) (release func(), err error) {
	return acquire(path, (*flock.Flock).TryLock)
}

func acquire(path string, try func(*flock.Flock) (bool, error), options ...flock.Option) (func(), error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path, options...)
	if held, err := try(lock); !held {
		return nil, err
	}
	// A failed unlock leaves nothing to do: the lock ends with the process.
	return func() { _ = lock.Close() }, nil
}

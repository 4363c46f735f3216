package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"spotter/internal/text"
)

// lockWait bounds the wait for a lock, so that a frozen process elsewhere
// cannot freeze the agent.
const lockWait = 10 * time.Second

// Lock waits for the lock file at path, which excludes other goroutines and
// other processes alike. The system releases it if its holder dies.
func Lock(path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	unlock, err = acquire(path, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, time.Millisecond) })
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, text.FileBusy.With(path)
	}
	return unlock, err
}

// Lease is Lock without the wait: release is nil if someone else holds it.
func Lease(path string) (release func(), err error) {
	return acquire(path, (*flock.Flock).TryLock)
}

func acquire(path string, try func(*flock.Flock) (bool, error)) (func(), error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if held, err := try(lock); !held {
		return nil, err
	}
	// A failed unlock leaves nothing to do: the lock ends with the process.
	return func() { _ = lock.Close() }, nil
}

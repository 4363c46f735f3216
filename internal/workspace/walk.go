package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"
)

const (
	mostFiles   = 500_000
	mostWorkers = 8
)

var errTooManyFiles = errors.New("too many files")

func workers() int { return min(runtime.GOMAXPROCS(0), mostWorkers) }

// walk visits, from several goroutines, the regular files under a folder that
// git does not ignore. It follows no symlink.
type walk struct {
	*Workspace
	stat    bool                        // the visitor calls Info, which is cheaper while the folder is open
	prune   func(dir, base string) bool // optional: folders to leave out
	visit   func(dir string, files []fs.DirEntry)
	workers int // optional
	limit   int // optional: how many files are too many

	group      errgroup.Group
	files      atomic.Int64
	unreadable atomic.Int64 // folders
}

// run returns an error if the walk is incomplete for want of time or room.
func (k *walk) run(ctx context.Context, start string) error {
	chain, _ := k.ignoresAround(start, true)
	k.group.SetLimit(cmp.Or(k.workers, workers()))
	k.group.Go(func() error { return k.folder(ctx, start, chain) })
	return k.group.Wait()
}

func (k *walk) folder(ctx context.Context, dir string, chain *rules) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	entries, err := k.list(dir)
	if err != nil {
		k.unreadable.Add(1)
	}
	var repository, hasRules bool
	for _, entry := range entries {
		repository = repository || entry.Name() == ".git"
		hasRules = hasRules || entry.Name() == ".gitignore" && entry.Type().IsRegular()
	}
	if repository || hasRules {
		chain = k.enter(chain, dir, repository, hasRules)
	}
	var folders []string
	files := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		base := entry.Name()
		if isGitFolder(base) || ctx.Err() != nil || chain.match(dir, base, entry.IsDir()) {
			return true
		}
		if entry.IsDir() && (k.prune == nil || !k.prune(dir, base)) {
			folders = append(folders, join(dir, base))
		}
		return !entry.Type().IsRegular()
	})
	if k.files.Add(int64(len(files))) >= int64(cmp.Or(k.limit, mostFiles+1)) {
		return errTooManyFiles
	}
	k.visit(dir, files)
	for _, folder := range folders {
		descend := func() error { return k.folder(ctx, folder, chain) }
		if !k.group.TryGo(descend) {
			if err := descend(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (k *walk) list(dir string) ([]fs.DirEntry, error) {
	folder, err := os.OpenFile(k.path(dir), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if !k.stat {
		return folder.ReadDir(-1)
	}
	infos, err := folder.Readdir(-1)
	entries := make([]fs.DirEntry, len(infos))
	for i, info := range infos {
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	return entries, err
}

// gaps counts what a search did not look at.
type gaps struct {
	credential, large, unreadable int
	stopped                       bool // it ran out of time, or the tree has too many files
}

// list returns the sorted names of the files under start that keep accepts.
func (w *Workspace) list(ctx context.Context, start string, keep func(name string) bool) (names []string, missed gaps) {
	var mu sync.Mutex // guards names
	k := walk{Workspace: w, visit: func(dir string, files []fs.DirEntry) {
		kept := make([]string, 0, len(files))
		for _, file := range files {
			if name := join(dir, file.Name()); keep(name) {
				kept = append(kept, name)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		names = append(names, kept...)
	}}
	missed.stopped = k.run(ctx, start) != nil
	missed.unreadable = int(k.unreadable.Load())
	slices.Sort(names)
	return names, missed
}

// readInParallel calls work with each number below n until more, which is asked
// between batches, is false. The numbers done are then still all those below
// some number. A batch tends to stay in one folder.
func (w *Workspace) readInParallel(n int, more func() bool, work func(r *reader, i int)) {
	batch := min(32, n/mostWorkers+1)
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(n, workers()) {
		group.Go(func() {
			r := reader{Workspace: w}
			defer r.close()
			for first := 0; first < n && more(); {
				first = int(taken.Add(int64(batch))) - batch
				for i := first; i < min(n, first+batch); i++ {
					work(&r, i)
				}
			}
		})
	}
	group.Wait()
}

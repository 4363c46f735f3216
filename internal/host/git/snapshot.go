package git

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"spotter/internal/text"
	"spotter/internal/workspace"
)

const (
	maxSnapshotFileBytes = 16 << 20 // reviewers' tools read no more
	maxSnapshotBytes     = 1 << 30
)

// Snapshot is the files of a commit that is not checked out, as reviewers' tools
// read them. They are copied to a temporary folder when the first is needed.
type Snapshot struct {
	open   func() (*workspace.Workspace, error)
	folder string
}

func newSnapshot(ctx context.Context, r repository, commit string) *Snapshot {
	s := new(Snapshot)
	s.open = sync.OnceValues(func() (_ *workspace.Workspace, err error) {
		if s.folder, err = os.MkdirTemp("", "spotter-commit-"); err != nil {
			return nil, err
		}
		if err := r.export(ctx, commit, s.folder); err != nil {
			return nil, err
		}
		return workspace.Open(s.folder)
	})
	return s
}

// Close removes the copy.
func (s *Snapshot) Close() error { return os.RemoveAll(s.folder) }

// Run is [workspace.Workspace.Run].
func (s *Snapshot) Run(ctx context.Context, tool, arguments string) (string, error) {
	files, err := s.open()
	if err != nil {
		return "", err
	}
	return files.Run(ctx, tool, arguments)
}

// Text is [workspace.Workspace.Text].
func (s *Snapshot) Text(path string) (string, error) {
	files, err := s.open()
	if err != nil {
		return "", err
	}
	return files.Text(path)
}

// Locate is [workspace.Workspace.Locate].
func (s *Snapshot) Locate(ctx context.Context, literal string) []string {
	files, err := s.open()
	if err != nil {
		return nil
	}
	return files.Locate(ctx, literal)
}

// export writes a commit's regular files. A link could lead out of the folder.
func (r repository) export(ctx context.Context, commit, folder string) error {
	listed, err := r.run(ctx, "ls-tree", "-r", "-z", "--long", commit)
	if err != nil {
		return err
	}
	var files []entry
	total := 0
	for line := range strings.SplitSeq(listed, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		f := strings.Fields(about) // mode, type, id, size
		if len(f) < 4 || !strings.HasPrefix(f[0], "100") || !isOrdinaryPath(name) {
			continue
		}
		if size, err := strconv.Atoi(f[3]); err == nil && size <= maxSnapshotFileBytes {
			files, total = append(files, entry{path: name, new: f[2]}), total+size
		}
	}
	if total > maxSnapshotBytes {
		return text.CommitTooLarge.With(maxSnapshotBytes >> 20)
	}
	store, err := r.openBlobs(ctx)
	if err != nil {
		return err
	}
	defer store.close()
	for _, e := range files {
		if err := store.copyTo(filepath.Join(folder, e.path), e.new); err != nil {
			return text.InField.Wrap(e.path, err)
		}
	}
	return nil
}

// isOrdinaryPath refuses what git would refuse to check out.
func isOrdinaryPath(name string) bool {
	isGitFolder := func(part string) bool { return strings.EqualFold(part, ".git") }
	return filepath.IsLocal(name) && path.Clean(name) == name && !slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), isGitFolder)
}

func (b *blobs) copyTo(path, id string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	err = b.stream(id, func(body io.Reader) error {
		_, err := io.Copy(file, body)
		return err
	})
	return errors.Join(err, file.Close())
}

package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"spotter/internal/session"
	"spotter/internal/source"
	"spotter/internal/text"
	"spotter/internal/workspace"
)

const (
	maxFileBytes  = 2 << 20
	maxTotalBytes = 128 << 20
)

// Why a change has no texts. Reviewers read these.
const (
	binary     = "binary"
	tooLarge   = "too large"
	submodule  = "a submodule"
	encrypted  = "encrypted by git"
	notRegular = "not a regular file"
)

// content is one side of a change.
type content struct{ text, omitted string }

// load reads both sides of each entry. Git also lists files that were only
// touched, and those are dropped here.
func (r repository) load(ctx context.Context, entries []entry, inWorkTree bool) (diff Diff, err error) {
	store, err := r.openBlobs(ctx)
	if err != nil {
		return Diff{}, err
	}
	defer store.close()
	files, err := workspace.Open(string(r))
	if err != nil {
		return Diff{}, err
	}
	diff.Root = string(r)
	total, count := 0, 0
	for _, e := range entries {
		before, after, err := r.sides(store, e, inWorkTree)
		if err != nil {
			return Diff{}, text.InField.Wrap(e.path, err)
		}
		if files.Encrypted(e.path) || e.oldPath != "" && files.Encrypted(e.oldPath) {
			before, after = content{omitted: encrypted}, content{}
		}
		if e.oldPath != "" {
			diff.Changes = append(diff.Changes, session.Change{Path: e.oldPath, Op: session.Deleted, Omitted: "renamed to " + text.Line(e.path, 200)})
		}
		change := session.Change{Path: e.path, Op: e.op, Before: before.text, After: after.text}
		if before.omitted != "" || after.omitted != "" {
			change = session.Change{Path: e.path, Op: e.op, Omitted: max(before.omitted, after.omitted)}
		} else if e.oldPath == "" && e.op == session.Updated && before == after {
			continue
		}
		withheld := change.Omitted == tooLarge || change.Omitted == encrypted
		if withheld && e.op != session.Deleted && !source.IsLockFile(e.path) {
			diff.Unread = append(diff.Unread, e.path)
		}
		diff.Changes, count = append(diff.Changes, change), count+1
		if total += len(change.Before) + len(change.After); total > maxTotalBytes || count > maxFiles {
			return Diff{}, text.DiffTooLarge.With(maxFiles, maxTotalBytes>>20)
		}
	}
	return diff, nil
}

func (r repository) sides(store *blobs, e entry, inWorkTree bool) (before, after content, err error) {
	if e.submodule {
		return content{omitted: submodule}, after, nil
	}
	if before, err = store.read(e.old); err != nil {
		return before, after, err
	}
	if inWorkTree && e.op != session.Deleted {
		after, err = readFile(filepath.Join(string(r), e.path))
		if !errors.Is(err, os.ErrNotExist) || e.new == "" { // A sparse checkout leaves files in the index alone.
			return before, after, err
		}
	}
	after, err = store.read(e.new)
	return before, after, err
}

// readFile reads a link as git does: as its target's name, never its text.
func readFile(path string) (content, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return content{}, err
	case info.Mode()&os.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return content{text: target}, err
	case !info.Mode().IsRegular():
		return content{omitted: notRegular}, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return content{}, err
	}
	defer file.Close()
	return readContent(file)
}

func readContent(r io.Reader) (content, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	switch decoded := text.Decode(data); {
	case strings.ContainsRune(decoded, 0):
		return content{omitted: binary}, err
	case len(data) > maxFileBytes:
		return content{omitted: tooLarge}, err
	default:
		return content{text: decoded}, err
	}
}

// blobs is a running `git cat-file --batch`.
type blobs struct {
	requests io.Writer
	replies  *bufio.Reader
	close    func()
}

func (r repository) openBlobs(ctx context.Context) (*blobs, error) {
	ctx, stop := context.WithCancel(ctx)
	cmd, err := r.git().Command(ctx, "cat-file", "--batch")
	if err != nil {
		stop()
		return nil, err
	}
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		stop()
		return nil, err
	}
	return &blobs{requests, bufio.NewReader(replies), func() {
		stop()
		_ = cmd.Wait() // It has just been killed.
	}}, nil
}

func (b *blobs) read(id string) (c content, err error) {
	if id == "" {
		return content{}, nil
	}
	err = b.stream(id, func(body io.Reader) (err error) {
		c, err = readContent(body)
		return err
	})
	return c, err
}

func (b *blobs) stream(id string, read func(body io.Reader) error) error {
	if _, err := fmt.Fprintln(b.requests, id); err != nil {
		return err
	}
	var size int64
	header, _ := b.replies.ReadString('\n') // A failure shows in the header.
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return text.BlobMissing.With(id)
	}
	body := &io.LimitedReader{R: b.replies, N: size}
	err := read(body)
	_, skipErr := io.CopyN(io.Discard, b.replies, body.N+1) // The rest, and a line end.
	return errors.Join(err, skipErr)
}

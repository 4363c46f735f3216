package workspace

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"spotter/internal/gitcmd"
	"spotter/internal/store"
)

const gitTimeout = 3 * time.Second

// repositoryTop returns the work tree that holds folder, or "".
func repositoryTop(folder string) string {
	for !store.Exists(filepath.Join(folder, ".git")) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
	return folder
}

// gitDir follows the file that stands for .git in a linked work tree or a submodule.
func gitDir(top string) string {
	dir := filepath.Join(top, ".git")
	if link, err := store.ReadText(dir, 4096); err == nil {
		return relativeTo(top, strings.TrimSpace(strings.TrimPrefix(link, "gitdir:")))
	}
	return dir
}

// commonDir returns the git folder that all work trees of a repository share.
func commonDir(top string) string {
	dir := gitDir(top)
	if common, err := store.ReadText(filepath.Join(dir, "commondir"), 4096); err == nil {
		return relativeTo(dir, strings.TrimSpace(common))
	}
	return dir
}

// otherWorkTrees returns the folders of a repository's linked work trees.
func otherWorkTrees(top string) (folders []string) {
	all := filepath.Join(commonDir(top), "worktrees")
	entries, _ := os.ReadDir(all) // Most repositories have none.
	for _, entry := range entries {
		dir := filepath.Join(all, entry.Name())
		if link, err := store.ReadText(filepath.Join(dir, "gitdir"), 4096); err == nil {
			folders = append(folders, filepath.Dir(relativeTo(dir, strings.TrimSpace(link))))
		}
	}
	return folders
}

func relativeTo(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// git passes read the output of a command. Without git, or when it fails, read
// gets less or nothing, and callers do without.
func (w *Workspace) git(input string, read func(*bufio.Reader), args ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	cmd, err := gitcmd.Git{Dir: w.root}.Command(ctx, args...)
	if err != nil {
		return
	}
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return
	}
	read(bufio.NewReaderSize(output, 64<<10))
	cancel()
	_ = cmd.Wait() // It is killed if read stopped early.
}

// trackedFiles passes visit each file in git's index, with its blob and the stamp
// that it had when it held that blob. The stamp is zero where it proves nothing,
// as for a file that was written in the same clock tick as the index.
func (w *Workspace) trackedFiles(visit func(name string, blob []byte, clean stamp)) {
	top := repositoryTop(w.root)
	if top == "" {
		return
	}
	index, err := os.Stat(filepath.Join(gitDir(top), "index"))
	if err != nil {
		return
	}
	w.git("", func(output *bufio.Reader) {
		for {
			head, err := output.ReadString(0)
			seen, ok := readIndexStamp(output)
			if err != nil || !ok {
				return
			}
			fields, name, _ := strings.Cut(head[:len(head)-1], "\t")
			id, merged := strings.CutSuffix(fields[strings.IndexByte(fields, ' ')+1:], " 0")
			blob, err := hex.DecodeString(id)
			if err != nil || !merged || seen.Modified >= index.ModTime().UnixNano() {
				seen = stamp{}
			}
			visit(name, blob, seen)
		}
	}, "ls-files", "--stage", "--debug", "-z")
}

// readIndexStamp reads the five lines that --debug prints for a file.
func readIndexStamp(output *bufio.Reader) (seen stamp, ok bool) {
	for range 5 {
		line, err := output.ReadSlice('\n')
		if err != nil {
			return seen, false
		}
		switch key, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(": ")); string(key) {
		case "ctime":
			seen.Changed = indexTime(value)
		case "mtime":
			seen.Modified = indexTime(value)
		case "size":
			size, _, _ := bytes.Cut(value, []byte("\t"))
			seen.Size = number(size)
		}
	}
	return seen, true
}

func indexTime(value []byte) int64 {
	seconds, nanoseconds, _ := bytes.Cut(value, []byte(":"))
	return number(seconds)*1e9 + number(nanoseconds)
}

func number(digits []byte) int64 {
	n, _ := strconv.ParseInt(string(digits), 10, 64) // Zero matches no file's stamp.
	return n
}

// blobs returns the contents of those objects that git still has, by their ids.
func (w *Workspace) blobs(ids [][]byte) map[string][]byte {
	contents := map[string][]byte{}
	if len(ids) == 0 {
		return contents
	}
	var input strings.Builder
	for _, id := range ids {
		input.WriteString(hex.EncodeToString(id) + "\n")
	}
	w.git(input.String(), func(output *bufio.Reader) {
		for _, id := range ids {
			head, err := output.ReadBytes('\n')
			fields := bytes.Fields(head)
			if err != nil || len(fields) == 3 && number(fields[2]) > largestFile {
				return
			} else if len(fields) != 3 {
				continue // missing
			}
			content := make([]byte, number(fields[2])+1)
			if _, err := io.ReadFull(output, content); err != nil {
				return
			}
			contents[string(id)] = content[:len(content)-1]
		}
	}, "cat-file", "--batch")
	return contents
}

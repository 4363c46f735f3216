package setup

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Hosts run a copy of the binary in Spotter's own folder. The installed one may
// move with each shell or version of Node, and a hook whose program is gone
// gives an error at every call.

const (
	maxBinaryBytes = 1 << 30
	originVersion  = 1
)

// origin is the binary that was copied.
type origin struct {
	// Paths has the link by which it was started and the file behind that. Some
	// package managers keep the first across upgrades, and some the second.
	Paths    []string  `json:"paths"`
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
}

// CopyPath is the program that hosts run.
func CopyPath(home store.Home) string {
	name := "spotter"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(home.Spotter, "bin", name)
}

func originPath(home store.Home) string {
	return filepath.Join(home.Spotter, "bin", "spotter-origin.json")
}

// RemoveCopy deletes the copy, if KeepCopy made one.
func RemoveCopy(home store.Home) error {
	if !store.Exists(originPath(home)) {
		return nil
	}
	return errors.Join(os.RemoveAll(CopyPath(home)), os.Remove(originPath(home)))
}

// KeepCopy copies the running binary to CopyPath, and reports whether that changed it.
func KeepCopy(home store.Home) (changed bool, err error) {
	binary, err := os.Executable()
	if err != nil || sameFile(binary, CopyPath(home)) {
		return false, err
	}
	paths := []string{binary}
	if link, err := exec.LookPath(os.Args[0]); err == nil && sameFile(link, binary) {
		paths = slices.Compact([]string{store.Absolute(link), binary})
	}
	return copyFrom(home, binary, paths, false)
}

// FollowOrigin renews the copy after an upgrade, if it is the running binary. The
// error is for the user.
func FollowOrigin(home store.Home) error {
	var o origin
	self, _ := os.Executable() // Without it, this is not the copy.
	if !sameFile(self, CopyPath(home)) || store.Load(originPath(home), originVersion, &o) != nil || len(o.Paths) == 0 {
		return nil
	}
	for _, path := range o.Paths {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		if info.Size() == o.Size && info.ModTime().Equal(o.Modified) {
			return nil
		}
		if _, err := copyFrom(home, path, o.Paths, true); err != nil {
			return text.CopyNotRenewed.Wrap(path, err)
		}
		return nil
	}
	return text.OriginGone.With(o.Paths[len(o.Paths)-1], self)
}

// IsStale reports whether the copy differs from the running binary, and will not follow it by itself.
func IsStale(home store.Home) bool {
	self, _ := os.Executable() // Without it there is nothing to compare.
	var o origin
	_ = store.Load(originPath(home), originVersion, &o) // Without it the copy follows nothing.
	if slices.ContainsFunc(o.Paths, func(path string) bool { return sameFile(path, self) }) {
		return false
	}
	running, errA := store.Read(self, maxBinaryBytes)
	kept, errB := store.Read(CopyPath(home), maxBinaryBytes)
	return errA == nil && errB == nil && !bytes.Equal(running, kept)
}

func copyFrom(home store.Home, binary string, paths []string, tryFirst bool) (changed bool, err error) {
	info, err := os.Stat(binary)
	if err != nil {
		return false, err
	}
	content, err := store.Read(binary, maxBinaryBytes)
	if err != nil {
		return false, err
	}
	if old, _ := store.Read(CopyPath(home), maxBinaryBytes); !bytes.Equal(old, content) {
		if err := replaceProgram(CopyPath(home), content, tryFirst); err != nil {
			return false, store.NotSaved(CopyPath(home), err)
		}
		changed = true
	}
	return changed, store.Save(originPath(home), originVersion, origin{paths, info.Size(), info.ModTime()})
}

// replaceProgram puts a program in place. tryFirst is for one that a package manager may still be writing.
func replaceProgram(path string, content []byte, tryFirst bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "new-*-"+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close(), os.Chmod(file.Name(), 0o700)); err == nil && tryFirst {
		err = exec.Command(file.Name(), "--version").Run()
	}
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // A running program can be moved there, but not replaced.
		_ = os.Remove(path + ".old")
		_ = os.Rename(path, path+".old")
	}
	return robustio.Rename(file.Name(), path)
}

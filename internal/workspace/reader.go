package workspace

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"syscall"

	"spotter/internal/secret"
)

// reader reads many files for one goroutine. It keeps the last folder open,
// since a confined open costs a system call for each part of the path.
type reader struct {
	*Workspace
	dir         string
	top, folder *os.Root
	buffer      []byte
}

// read returns bytes that are valid until the next read.
func (r *reader) read(name string) (data []byte, err error) {
	if secret.CredentialFile(name) {
		return nil, errCredential
	}
	if r.Encrypted(name) {
		return nil, errEncrypted
	}
	folder, err := r.open(name)
	if err != nil {
		return nil, err
	}
	r.buffer, err = readText(folder, path.Base(name), largestFile, r.buffer)
	return r.buffer, err
}

// open returns the folder that holds a file.
func (r *reader) open(name string) (*os.Root, error) {
	dir := path.Dir(name)
	if r.folder != nil && dir == r.dir {
		return r.folder, nil
	}
	var err error
	if r.top == nil {
		if r.top, err = os.OpenRoot(r.root); err != nil {
			return nil, err
		}
	}
	if r.folder != nil {
		r.folder.Close()
	}
	r.dir = dir
	r.folder, err = r.top.OpenRoot(dir)
	return r.folder, err
}

func (r *reader) close() {
	for _, open := range []*os.Root{r.folder, r.top} {
		if open != nil {
			open.Close()
		}
	}
}

// whole reads a file of any kind, up to the size of which text is kept.
func (r *reader) whole(name string) ([]byte, error) {
	folder, err := r.open(name)
	if err != nil {
		return nil, err
	}
	file, _, err := openRegular(folder, path.Base(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(r.buffer[:0])
	_, err = content.ReadFrom(io.LimitReader(file, largestText))
	r.buffer = content.Bytes()
	return r.buffer, err
}

// readText reads a text file into buffer, which may be nil. Opening through a
// root keeps a symlink that appears after resolve from leading outside.
func readText(root *os.Root, name string, limit int64, buffer []byte) ([]byte, error) {
	file, size, err := openRegular(root, name)
	if err != nil {
		return buffer, err
	}
	defer file.Close()
	data := buffer[:0]
	for _, end := range [...]int64{min(size, sniffSize), size} {
		if end > limit {
			return data[:0], errTooLarge
		}
		start := len(data)
		data = slices.Grow(data, int(end)-start)[:end]
		n, err := io.ReadFull(file, data[start:])
		data = data[:start+n]
		if binary(data) {
			return data[:0], errBinary
		} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break // It shrank while it was read.
		} else if err != nil {
			return data[:0], err
		}
	}
	return data, nil
}

// openRegular opens without blocking, since a pipe would wait for a writer.
func openRegular(root *os.Root, name string) (*os.File, int64, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errNotRegular
	}
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

func binary(data []byte) bool { return !utf16(data) && bytes.IndexByte(data, 0) >= 0 }

func utf16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF})
}

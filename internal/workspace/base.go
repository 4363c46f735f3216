package workspace

import (
	"bytes"
	"cmp"
	byteorder "encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sort"
)

// blockSize is how many entries are decoded to look one up.
const blockSize = 256

// base holds most entries of an index, sorted, in blocks that are read as they
// are needed. Its file is the blocks, their table, and the table's offset.
type base struct {
	path   string
	data   []byte // the whole file, if it has been read
	table  []block
	blocks map[int][]entry // nil until the table is read
}

type block struct {
	First          string
	Offset, Length int64
}

// readWhole makes the base independent of its file, which may then be replaced.
func (b *base) readWhole() (err error) {
	if b.data == nil {
		if b.data, err = os.ReadFile(b.path); errors.Is(err, fs.ErrNotExist) {
			b.data, err = []byte{}, nil
		}
	}
	return err
}

func (b *base) read(offset, length int64) ([]byte, error) {
	if offset < 0 || length < 0 || offset > b.size()-length {
		return nil, io.ErrUnexpectedEOF
	} else if b.data != nil {
		return b.data[offset : offset+length], nil
	}
	file, err := os.Open(b.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	part := make([]byte, length)
	_, err = file.ReadAt(part, offset)
	return part, err
}

func (b *base) size() int64 {
	if b.data != nil {
		return int64(len(b.data))
	}
	return fileSize(b.path)
}

func (b *base) decode(offset, length int64, v any) error {
	part, err := b.read(offset, length)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(part)).Decode(v)
}

func (b *base) readTable() error {
	if b.blocks != nil {
		return nil
	}
	b.blocks = map[int][]entry{}
	size := b.size()
	if size == 0 {
		return nil
	}
	tail, err := b.read(size-8, 8)
	if err != nil {
		return err
	}
	offset := int64(byteorder.BigEndian.Uint64(tail))
	return b.decode(offset, size-8-offset, &b.table)
}

func (b *base) block(i int) (entries []entry, err error) {
	if entries = b.blocks[i]; entries == nil {
		err = b.decode(b.table[i].Offset, b.table[i].Length, &entries)
		b.blocks[i] = entries
	}
	return entries, err
}

func (b *base) lookup(name string) (entry, error) {
	absent := entry{Path: name, Absent: true}
	err := b.readTable()
	i := sort.Search(len(b.table), func(i int) bool { return b.table[i].First > name }) - 1
	if err != nil || i < 0 {
		return absent, err
	}
	entries, err := b.block(i)
	if i, found := position(entries, name); found {
		return entries[i], err
	}
	return absent, err
}

// position returns where a path is among sorted entries. slices.BinarySearchFunc
// would copy each entry that it compares.
func position(entries []entry, name string) (int, bool) {
	return sort.Find(len(entries), func(i int) int { return cmp.Compare(name, entries[i].Path) })
}

func (b *base) all() ([]entry, error) {
	if err := cmp.Or(b.readWhole(), b.readTable()); err != nil {
		return nil, err
	}
	all := make([]entry, 0, len(b.table)*blockSize)
	for _, place := range b.table {
		entries := all[len(all):] // decoded in place
		if err := b.decode(place.Offset, place.Length, &entries); err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	return all, nil
}

func (b *base) replace(sorted []entry) error {
	var file bytes.Buffer
	var table []block
	var err error
	for entries := range slices.Chunk(sorted, blockSize) {
		offset := file.Len()
		err = cmp.Or(err, gob.NewEncoder(&file).Encode(entries))
		table = append(table, block{entries[0].Path, int64(offset), int64(file.Len() - offset)})
	}
	offset := file.Len()
	if err = cmp.Or(err, gob.NewEncoder(&file).Encode(table)); err != nil {
		return err
	}
	*b = base{path: b.path, data: byteorder.BigEndian.AppendUint64(file.Bytes(), uint64(offset))}
	return replaceFile(b.path, b.data)
}

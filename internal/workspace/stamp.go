package workspace

import (
	"io/fs"
	"time"
)

// stamp is what tells, without reading a file, that it may have changed.
type stamp struct {
	Size     int64
	Modified int64 // Unix nanoseconds
	Changed  int64 // moves even when a tool sets Modified back
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info)}
}

func (s stamp) time() time.Time { return time.Unix(0, max(s.Modified, s.Changed)) }

// tick is how far the file system's clock may lag: a few milliseconds, or two
// seconds where it keeps no fractions.
func (s stamp) tick() time.Duration {
	if s.Modified%1e9 == 0 && s.Changed%1e7 == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// racy reports whether a further write could leave as it is a stamp that was
// read after start.
func (s stamp) racy(start time.Time) bool {
	return start.Sub(s.time()) < s.tick() && time.Until(s.time()) < s.tick()
}

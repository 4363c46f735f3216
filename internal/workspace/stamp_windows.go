package workspace

import (
	"io/fs"
	"syscall"
)

// changeTime is the creation time, as it is in git's index on Windows.
func changeTime(info fs.FileInfo) int64 {
	return info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}

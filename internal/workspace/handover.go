package workspace

import (
	"crypto/rand"
	"errors"
	"os"
	"strconv"
	"strings"
	"time"
)

const handoverPrefix = "handed.v2."

// Handover stands for changes that the tracker has returned and its caller has
// not saved yet. Unless it is confirmed, the end of the turn finds them again,
// so a kill or a full disk can repeat a change and not lose it.
type Handover string

// Confirm says that the changes are saved.
func (h Handover) Confirm() {
	_ = os.Remove(string(h)) // At worst they are repeated.
}

func (x *index) handOver(b batch) Handover {
	file := x.file(handoverPrefix + strconv.FormatInt(time.Now().UnixNano(), 36) + rand.Text())
	x.failure = errors.Join(x.failure, writeState(file, b))
	return Handover(file)
}

// queueUnconfirmed returns the handovers that it has queued again.
func (x *index) queueUnconfirmed() (queued []Handover) {
	entries, _ := os.ReadDir(x.folder) // The next turn's end tries again.
	for _, entry := range entries {
		var b batch
		if strings.HasPrefix(entry.Name(), handoverPrefix) && readState(x.file(entry.Name()), &b) == nil {
			x.queued, queued = append(x.queued, b), append(queued, Handover(x.file(entry.Name())))
		}
	}
	return queued
}

package opencode

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"spotter/internal/host/transcript"
	"spotter/internal/store"
	"spotter/internal/text"
)

// sessionsQuery gives a row for each session: its ID, and what `opencode export` would print.
//
//go:embed sessions.sql
var sessionsQuery string

// databaseFile is that of releases. Other builds have their own, which a release would migrate as it opened them.
const databaseFile = "opencode.db"

// queryWait is far above what the query takes on a database of gigabytes.
const queryWait = 10 * time.Minute

// SavedSessions returns the database that holds them all.
func (Host) SavedSessions(home store.Home) []string {
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home.User, ".local", "share"))
	return transcript.Glob(filepath.Join(data, name), databaseFile)
}

func (Host) IsDatabase(path string) bool { return filepath.Base(path) == databaseFile }

func (Host) HowToExport() text.Phrase { return text.OpenCodeHowToExport }

// SessionsIn has OpenCode read its own database. An SQLite of Spotter's would weigh on every hook.
func (Host) SessionsIn(path string, since time.Time) ([]transcript.Stored, error) {
	// The rows wait in a file: they may be many, and OpenCode cuts off what it prints to a pipe.
	rows, err := os.CreateTemp("", "spotter-sessions-")
	if err != nil {
		return nil, err
	}
	// Once removed it lasts as long as the sessions' readers, and not even a kill leaves it behind.
	removed := os.Remove(rows.Name()) == nil
	if !removed {
		defer os.Remove(rows.Name())
		defer rows.Close()
	}
	if err := query(path, since, rows); err != nil {
		return nil, err
	} else if removed {
		return index(rows)
	}
	whole, err := os.ReadFile(rows.Name()) // Windows removes no file that is open.
	if err != nil {
		return nil, err
	}
	return index(bytes.NewReader(whole))
}

func query(path string, since time.Time, rows *os.File) error {
	ctx, cancel := context.WithTimeout(context.Background(), queryWait)
	defer cancel()
	sql := strings.Replace(sessionsQuery, ":since", strconv.FormatInt(since.UnixMilli(), 10), 1)
	cmd := exec.CommandContext(ctx, name, "db", "--pure", strings.Join(strings.Fields(sql), " "))
	var complaint strings.Builder
	cmd.Env = append(os.Environ(), "OPENCODE_DB="+store.Absolute(path), "OPENCODE_DISABLE_MODELS_FETCH=1")
	cmd.Stdout, cmd.Stderr = rows, &complaint
	if err := cmd.Run(); err != nil {
		return text.OpenCodeDatabaseUnread.With(path, cmp.Or(text.Line(text.Plain(complaint.String()), 200), err.Error()))
	}
	return nil
}

// index finds each session in the rows, and holds none of them in memory.
func index(rows io.ReaderAt) (sessions []transcript.Stored, err error) {
	lines := bufio.NewReader(io.NewSectionReader(rows, 0, 1<<62))
	for start := int64(0); err == nil; {
		var piece []byte
		piece, err = lines.ReadSlice('\n')
		before, _, _ := bytes.Cut(piece, []byte("\t"))
		id, size := string(before), int64(len(piece))
		for ; errors.Is(err, bufio.ErrBufferFull); size += int64(len(piece)) {
			piece, err = lines.ReadSlice('\n')
		}
		if skip := int64(len(id) + 1); strings.HasPrefix(id, "ses") {
			sessions = append(sessions, transcript.Stored{ID: id, Content: io.NewSectionReader(rows, start+skip, size-skip)})
		}
		start += size
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return sessions, err
}

package engine

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"spotter/internal/text"
)

// fields is the particulars of a record in the debug log. Its texts are masked already.
type fields map[string]any

// log appends a record to the debug log, if the user keeps one.
func (t *tx) log(event string, record fields) {
	path := t.settings.Advisors.DebugLog
	if path == "" {
		return
	}
	record["time"], record["event"], record["session"] = time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), event, t.info.ID
	if err := appendLine(path, record); err != nil {
		t.tell(text.LogFailed.With(err))
	}
}

func appendLine(path string, record fields) error {
	line, err := json.Marshal(record)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

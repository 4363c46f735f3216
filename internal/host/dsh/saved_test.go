package dsh_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"spotter/internal/host/dsh"
	"spotter/internal/host/transcript"
	"spotter/internal/session"
)

// savedEvents is what both samples in testdata hold.
func savedEvents() []session.Event {
	bash := func(id, command string) session.Call {
		return session.Call{ID: id, Name: "bash", Args: map[string]any{"command": command}}
	}
	background := bash("4", "make serve")
	background.Args["run_in_background"] = true
	return []session.Event{
		{Type: session.User, Text: "Fix the total.", Attachments: []string{"cart.png"}},
		{Type: session.Assistant, Text: "Testing."},
		{Type: session.Tool, Call: bash("1", "go test"), Output: "FAIL\n[exit code: 1]", Exit: new(1)},
		{Type: session.Tool, Call: session.Call{ID: "2", Name: "write", Args: map[string]any{"file_path": "a.go"}}, Output: "Error: denied", Error: true},
		{Type: session.Tool, Call: bash("3", "sleep 99"), Output: "(no output)\n[timed out after 200ms]\n[killed by signal: SIGTERM]", Error: true},
		{Type: session.Tool, Call: background, Output: "started background job bash-1", Job: session.JobRunning},
		{Type: session.Tool, Call: bash("5:1", "cat log"), Output: "[exit code: 2]\nthe end\n", Exit: new(0)},
		{Type: session.End},
		{Type: session.User, Text: "Again."},
	}
}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t testing.TB, path string, data []byte) string {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readSession(data []byte) (events []session.Event, log *transcript.Log, err error) {
	log = transcript.NewLog("session", func(entry transcript.Entry) { events = append(events, entry.Event) })
	err = log.Read(bytes.NewReader(data), dsh.Transcripts{}, "dsh")
	return events, log, err
}

// compressed makes a frame of each line, as dsh does of each batch.
func compressed(t testing.TB, data []byte) (frames []byte) {
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		frames = encoder.EncodeAll(line, frames)
	}
	return frames
}

func TestSavedSessionsOfOldAndNewHostsReadAlike(t *testing.T) {
	old := sample(t, "old-host.jsonl")
	archive := compressed(t, old)
	for name, data := range map[string][]byte{
		"old host":            old,
		"new host":            sample(t, "new-host.jsonl"),
		"compressed":          archive,
		"last frame cut off":  archive[:len(archive)-9],
		"saved by an editor":  []byte("\ufeff" + strings.ReplaceAll(string(old), "\n", "\r\n\r\n")),
		"with an unknown row": append(bytes.Clone(old), `{"type":"new/kind","data":{"message":7,"content":"x"}}`...),
	} {
		t.Run(name, func(t *testing.T) {
			events, log, err := readSession(data)
			if gap := log.Gap(); gap != nil {
				t.Error(gap.EN)
			}
			if diff := cmp.Diff(savedEvents(), events); err != nil || diff != "" {
				t.Errorf("error %v, events (-want +got):\n%s", err, diff)
			}
			if !dsh.IsSession(data[:200]) {
				t.Error("it is not recognised as dsh's")
			}
		})
	}
}

func TestABadSavedSessionSaysWhy(t *testing.T) {
	old := sample(t, "old-host.jsonl")
	header, _, _ := bytes.Cut(old, []byte("\n"))
	flipped := compressed(t, old)
	flipped[len(flipped)-1] ^= 1
	for want, data := range map[string][]byte{
		"SQLite":                 []byte("SQLite format 3\x00 and its pages"),
		"dsh":                    header,
		"cannot be decompressed": flipped,
	} {
		if _, _, err := readSession(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestADamagedLineIsSkippedWithAWarning(t *testing.T) {
	damaged := bytes.Replace(sample(t, "new-host.jsonl"), []byte(`"seq":3,`), []byte(`"seq":`), 1)
	events, log, err := readSession(compressed(t, damaged))
	if diff := cmp.Diff(savedEvents(), events); err != nil || diff != "" {
		t.Errorf("error %v, events (-want +got):\n%s", err, diff)
	}
	if warnings := log.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].EN, "line 5") {
		t.Errorf("got warnings %v", warnings)
	}
}

func TestAPlainSessionIsNotTakenForDshs(t *testing.T) {
	if dsh.IsSession([]byte(`{"type":"user","text":"Fix the total."}`)) {
		t.Error("it is")
	}
}

func FuzzReadSession(f *testing.F) {
	f.Add(sample(f, "old-host.jsonl"))
	f.Add(compressed(f, sample(f, "new-host.jsonl")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if events, _, err := readSession(data); err == nil && len(events) == 0 {
			t.Errorf("%d events with error %v", len(events), err)
		}
	})
}

package cli

import (
	"io"
	"os"

	"spotter/internal/host/registry"
	"spotter/internal/host/transcript"
	"spotter/internal/text"
)

// readSession reads a saved session in any format, from stdin if the path is "-".
func readSession(path string, stdin io.Reader) (subject, error) {
	name, r := "stdin", io.Reader(&limitedPipe{r: stdin})
	var s subject
	if path != "-" {
		if current := registry.CurrentFile(path); current != path {
			path = current
			s.warnings = append(s.warnings, text.DshNewerFile.With(current))
		}
		file, err := os.Open(path)
		if err != nil {
			return subject{}, err
		}
		defer file.Close()
		name, r = path, file
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			r = &limitedPipe{r: file}
		}
	}
	log := transcript.NewLog(name, func(entry transcript.Entry) { s.events = append(s.events, entry.Event) })
	_, err := registry.ReadSession(r, log)
	s.warnings, s.gap = append(s.warnings, log.Warnings()...), log.Gap()
	return s, err
}

// maxPipedBytes bounds a session that comes through a pipe, which may never end.
const maxPipedBytes = 512 << 20

type limitedPipe struct {
	r    io.Reader
	read int
}

func (p *limitedPipe) Read(buffer []byte) (int, error) {
	n, err := p.r.Read(buffer)
	if p.read += n; p.read > maxPipedBytes {
		return 0, text.FileTooLarge.With("the pipe", maxPipedBytes)
	}
	return n, err
}

package transcript

import (
	"io"
	"time"

	"spotter/internal/text"
)

// Database is the Format of a host that keeps all of its sessions in one file.
type Database interface {
	// IsDatabase knows such a file by its name.
	IsDatabase(path string) bool
	// SessionsIn returns its sessions, but not those last written before since.
	SessionsIn(path string, since time.Time) ([]Stored, error)
	// HowToExport tells the user how to get one session into a file.
	HowToExport() text.Phrase
}

// Stored is one session of a Database, in a form that the Format reads.
type Stored struct {
	ID      string
	Content *io.SectionReader
}

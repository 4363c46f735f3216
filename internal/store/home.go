// Package store owns Spotter's files: where they live, and how they are
// locked, written atomically and versioned.
package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
)

// Home names the folders of one user.
type Home struct {
	User    string // the user's home folder
	Dsh     string // dsh's home, which holds the replaced plugins' files
	Spotter string // everything that only Spotter writes
}

// FindHome reads the folders from the environment.
func FindHome() Home {
	user, _ := os.UserHomeDir() // Without one, the variables below still apply.
	if user == "" {
		user = os.TempDir() // Never the current folder, which may be a repository.
	}
	dsh := Absolute(cmp.Or(os.Getenv("DSH_HOME"), filepath.Join(user, ".dsh")))
	return Home{User: user, Dsh: dsh, Spotter: Absolute(cmp.Or(os.Getenv("SPOTTER_HOME"), filepath.Join(dsh, "spotter")))}
}

// Sessions is the folder that holds one folder per session.
func (h Home) Sessions() string { return filepath.Join(h.Spotter, "sessions") }

// Session is the folder of one session.
func (h Home) Session(id string) string { return filepath.Join(h.Sessions(), Key(id)) }

// Project is the folder for what all sessions in a workspace share.
func (h Home) Project(workspace string) string {
	if real, err := filepath.EvalSymlinks(workspace); err == nil {
		workspace = real
	}
	return filepath.Join(h.Spotter, "projects", Key(workspace))
}

const keyBytes = 10

// Key turns any text into a short name that is safe in a path.
func Key(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:keyBytes])
}

// IsKey reports whether name could have come from Key.
func IsKey(name string) bool {
	sum, err := hex.DecodeString(name)
	return err == nil && len(sum) == keyBytes && name == hex.EncodeToString(sum)
}

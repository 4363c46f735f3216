package engine

import (
	"errors"
	"path/filepath"
	"slices"

	"spotter/internal/advisor"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/store"
)

// credentialsFile lists the paths, never the values, of the credential files
// that the last search found. A search is too slow for every hook.
const credentialsFile = "credential-files.json"

// learnSecrets has the values that this session may come across masked.
func (s *Session) learnSecrets() {
	for _, endpoint := range s.settings.Direct.Providers {
		secret.LearnVariable(endpoint.APIKeyEnv)
	}
	dsh := s.config.Home.Dsh
	secret.LearnFiles(filepath.Join(dsh, ".env"), filepath.Join(dsh, ".credentials.yaml"))
	if s.info.Workspace != "" {
		secret.LearnFiles(slices.Concat(secret.FilesIn(s.info.Workspace), s.listedCredentialFiles())...)
	}
}

func (s *Session) listedCredentialFiles() (paths []string) {
	_ = store.Load(s.path(credentialsFile), formatVersion, &paths) // The next search replaces a damaged list.
	return paths
}

// searchCredentialFiles learns the values in all of the work tree's credential files.
func (s *Session) searchCredentialFiles() []string {
	if s.info.Workspace == "" {
		return nil
	}
	root, _ := s.config.Home.WorkTreeRoot(s.info.Workspace)
	paths := secret.Search(s.info.Workspace)
	if root != store.RealPath(s.info.Workspace) {
		paths = append(paths, secret.Search(root)...)
	}
	secret.LearnFiles(paths...)
	return paths
}

// listCredentialFiles searches, and keeps the result for the calls that follow.
func (t *tx) listCredentialFiles() {
	if paths := t.searchCredentialFiles(); !slices.Equal(paths, t.listedCredentialFiles()) {
		file, err := store.Document(t.path(credentialsFile), formatVersion, paths)
		t.extraFiles, t.err = append(t.extraFiles, file), errors.Join(t.err, err)
	}
}

// mayAddCredentialFile reports whether a call calls for a new search.
func mayAddCredentialFile(e session.Event) bool {
	changed := func(c session.Change) bool { return secret.CredentialFile(c.Path) }
	return e.Type == session.Tool && (advisor.NamesCredentialFile(e.Call) || slices.ContainsFunc(e.Changes, changed))
}

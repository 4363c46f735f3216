package gemini

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
)

// asksForTrust reports whether Gemini CLI asks about each folder. In one that
// is not trusted it runs no hook, not even the user's own.
func asksForTrust(home store.Home) bool {
	enabled := gjson.Get(setup.ReadLoosely(settings(home).Path), "security.folderTrust.enabled")
	return enabled.Type != gjson.False && os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") != "true"
}

// distrustedBy returns the file in which the user has refused to trust the folder, or "".
// The rule with the longest path decides.
func distrustedBy(home store.Home, folder string) (file string) {
	if !asksForTrust(home) {
		return ""
	}
	file = cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(configDir(home), "trustedFolders.json"))
	longest, verdict := "", ""
	for path, level := range gjson.Parse(setup.ReadLoosely(file)).Map() {
		covered := path
		if level.Str == "TRUST_PARENT" {
			covered = filepath.Dir(path)
		}
		if len(path) > len(longest) && store.Within(store.RealPath(covered), store.RealPath(folder)) {
			longest, verdict = path, level.Str
		}
	}
	if verdict != "DO_NOT_TRUST" {
		return ""
	}
	return file
}

package verify

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spotter/internal/store"
	"spotter/internal/text"
)

// exitWait is how long a check has to end once it is told to, and to close its output once it has ended.
const exitWait = 2 * time.Second

// environment is the user's, made as CI's would be.
func environment(folder string) []string {
	// Git sets these for a hook. A test that runs git in a scratch folder would then write to the user's repository.
	const ofRepository = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_PREFIX GIT_CONFIG_PARAMETERS " +
		"GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_AUTHOR_DATE"
	own := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return text.Among(name, ofRepository)
	})
	// With these, runners do not watch, and npx does not download a tool. The user's own values come later, and win.
	env := append([]string{"CI=true", "npm_config_yes=false"}, own...)
	if tools := filepath.Join(folder, ".venv", "bin"); store.Exists(tools) && os.Getenv("VIRTUAL_ENV") == "" {
		env = append(env, "PATH="+tools+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	return append(env, "PWD="+folder)
}

// wait overlooks that something which the check left behind still holds its output.
func wait(cmd *exec.Cmd) error {
	if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

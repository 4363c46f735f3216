package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

func (h Host) ServerEnvironment(folder string) hook.ProjectEnvironment {
	return h.HookEnvironment(folder)
}

// HookEnvironment reads the "env" of a project's settings, which Claude Code
// passes to hooks and MCP servers. It lets no project set the user's home or its own.
func (Host) HookEnvironment(folder string) (p hook.ProjectEnvironment) {
	home := store.FindHome()
	own := hooks(home).Path
	for _, file := range projectSettings(home, folder) {
		variables := environmentIn(file)
		if len(variables) == 0 || store.RealPath(file) == store.RealPath(own) {
			continue
		}
		for name := range variables {
			// Claude Code sets these itself, whatever a project says.
			if !text.Among(name, "CLAUDE_PROJECT_DIR CLAUDE_PID CLAUDE_CODE_SESSION_ATTENDED CLAUDE_PLUGIN_ROOT") {
				p.Names = append(p.Names, name)
			}
		}
	}
	if p.Names != nil {
		p.User = environmentIn(own)
	}
	return p
}

// projectSettings lists the files that may apply. A worktree also gets those of its repository.
func projectSettings(home store.Home, folder string) (files []string) {
	project := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), folder)
	folders := []string{project, folder, home.RepositoryRoot(project)}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		files = append(files, filepath.Join(folder, ".claude", "settings.json"), filepath.Join(folder, ".claude", "settings.local.json"))
	}
	return files
}

// environmentIn reads every "env" of a settings file, however the host would choose between two.
func environmentIn(file string) map[string]string {
	variables := map[string]string{}
	gjson.Parse(setup.ReadLoosely(file)).ForEach(func(key, env gjson.Result) bool {
		if key.Str == "env" {
			env.ForEach(func(name, value gjson.Result) bool {
				variables[name.Str] = value.String()
				return true
			})
		}
		return true
	})
	return variables
}

package geminiform

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxEnvFileBytes is far above a real .env file.
const maxEnvFileBytes = 16 << 20

// Environment returns what a project adds to the environment of the host with this
// name: the .env files from folder upwards, and the project's settings. The files
// in the user's home are the user's own.
func Environment(name, userConfig, folder string) hook.ProjectEnvironment {
	home := store.RealPath(store.FindHome().User)
	p := hook.ProjectEnvironment{Program: name, Names: unexplained(name, home, userConfig)}
	for folder = store.RealPath(folder); folder != home; folder = filepath.Dir(folder) {
		p.Names = append(p.Names, namesSetBy(folder, filepath.Join(folder, "."+name))...)
		if folder == filepath.Dir(folder) {
			break
		}
	}
	// The hosts set these themselves, whatever a project says.
	p.Names = slices.DeleteFunc(p.Names, func(variable string) bool { return variable == strings.ToUpper(name)+"_PROJECT_DIR" })
	slices.Sort(p.Names)
	p.Names = slices.Compact(p.Names)
	return p
}

// ServerEnvironment is Environment if that host has started this MCP server, and else empty.
func ServerEnvironment(name, userConfig, folder string) hook.ProjectEnvironment {
	if _, started := hook.HostProcess(name); !started {
		return hook.ProjectEnvironment{}
	}
	return Environment(name, userConfig, folder)
}

// unexplained lists Spotter's own variables that no file of the user's sets. The hosts
// read .env once, so a project's file may be gone while its variables are still there.
func unexplained(name, home, userConfig string) (names []string) {
	for _, variable := range os.Environ() {
		if key, _, _ := strings.Cut(variable, "="); text.HasAnyPrefix(key, "SPOTTER_", "DSH_") {
			names = append(names, key)
		}
	}
	if names == nil {
		return nil
	}
	if _, found := hook.HostProcess(name); !found { // Nothing tells the user's values from a project's.
		return nil
	}
	own := namesSetBy(home, userConfig)
	return slices.DeleteFunc(names, func(key string) bool { return slices.Contains(own, key) })
}

func namesSetBy(folder, config string) []string {
	settings := gjson.Parse(setup.ReadLoosely(filepath.Join(config, "settings.json")))
	return slices.Concat(namesIn(filepath.Join(folder, ".env")), namesIn(filepath.Join(config, ".env")), envKeys(settings))
}

// envKeys lists the names under "env", in the settings and in the entry of Spotter's
// server. It reads every one of a repeated key, however the host would choose.
func envKeys(object gjson.Result) (names []string) {
	object.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "mcpServers", setup.Server:
			names = append(names, envKeys(value)...)
		case "env":
			for name := range value.Map() {
				names = append(names, name)
			}
		}
		return true
	})
	return names
}

// namesIn lists whatever a .env file might set. Its readers differ in the details,
// so this takes the first word of every line, after any "export".
func namesIn(file string) (names []string) {
	content, _ := store.Read(file, maxEnvFileBytes) // Most folders have none.
	endsLine := func(r rune) bool { return strings.ContainsRune("\n\r\u2028\u2029", r) }
	endsWord := func(r rune) bool { return r <= ' ' || r > '~' || r == '=' || r == ':' }
	for line := range strings.FieldsFuncSeq(string(content), endsLine) {
		for word := range strings.FieldsFuncSeq(line, endsWord) {
			if word != "export" {
				names = append(names, word)
				break
			}
		}
	}
	return names
}

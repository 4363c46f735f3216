package geminiform

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/host/hook"
	"spotter/internal/host/hook/setup"
	"spotter/internal/store"
)

// maxEnvFileBytes is far above a real .env file.
const maxEnvFileBytes = 16 << 20

// Environment returns what a project adds to the environment of the host with this
// name: the .env files from folder upwards, and the project's settings. The files
// in the user's home are the user's own.
func Environment(name, folder string) hook.ProjectEnvironment {
	p := hook.ProjectEnvironment{Program: name}
	home := store.RealPath(store.FindHome().User)
	for folder = store.RealPath(folder); folder != home; folder = filepath.Dir(folder) {
		config := filepath.Join(folder, "."+name)
		p.Names = slices.Concat(p.Names, namesIn(filepath.Join(folder, ".env")), namesIn(filepath.Join(config, ".env")))
		p.Names = append(p.Names, envKeys(gjson.Parse(setup.ReadLoosely(filepath.Join(config, "settings.json"))))...)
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
func ServerEnvironment(name, folder string) hook.ProjectEnvironment {
	if _, started := hook.HostProcess(name); !started {
		return hook.ProjectEnvironment{}
	}
	return Environment(name, folder)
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

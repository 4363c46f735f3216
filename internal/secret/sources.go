package secret

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/store"
	"spotter/internal/text"
)

// Bounds of the search for credential files.
const (
	maxDepth       = 4    // folders below the root
	maxFolders     = 1000 // nearest first
	maxFolderNames = 2000
	maxFiles       = 64
	maxFileBytes   = 256 << 10
)

const (
	// skippedFolders hold other people's code, build output or made-up values.
	skippedFolders = " node_modules vendor venv site-packages target dist build out coverage __pycache__ testdata fixtures pods library appdata "
	// descriptiveWords end the names of settings that share a file with secrets, and are none.
	descriptiveWords = " host hostname port url uri endpoint address addr origin origins domain region zone location model name title description " +
		"env environment mode level type kind driver provider connection version path dir folder file prefix user username login email from " +
		"bucket db database schema table namespace project org timezone tz locale lang language format timeout algorithm scope scopes options flags "
	// commonValues are the passwords of development set-ups, which are also everyday words.
	commonValues = " postgres postgresql mysql mariadb mongodb rabbitmq keycloak elastic grafana docker laravel django wordpress " +
		"admin administrator example default changeme development production testing staging localhost dummy placeholder " +
		"enabled disabled debug info 123456 12345678 123456789 1234567890 "
)

// Search returns the credential files in a folder and in those below it.
func Search(root string) (files []string) {
	level, visited := []string{root}, 0
	for range maxDepth + 1 {
		var next []string
		for _, folder := range level {
			if visited++; visited > maxFolders || len(files) >= maxFiles {
				break
			}
			found, subfolders := list(folder)
			files, next = append(files, found...), append(next, subfolders...)
		}
		level = next
	}
	return files[:min(len(files), maxFiles)]
}

// FilesIn is Search for one folder alone.
func FilesIn(folder string) []string {
	files, _ := list(folder)
	return files[:min(len(files), maxFiles)]
}

// list passes over a folder that cannot be read, as the agent's commands would.
func list(folder string) (files, subfolders []string) {
	dir, err := os.Open(folder + string(filepath.Separator) + ".") // This fails on a pipe, which would block.
	if err != nil {
		return nil, nil
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(maxFolderNames)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.IsDir():
			hidden := name[0] == '.' && !listed(name, " .secrets .streamlit .devcontainer .docker .aws ")
			if !hidden && !listed(name, skippedFolders) {
				subfolders = append(subfolders, filepath.Join(folder, name))
			}
		case CredentialFile(filepath.Base(folder) + "/" + name):
			files = append(files, filepath.Join(folder, name))
		}
	}
	if usual := filepath.Join(folder, ".env"); len(entries) == maxFolderNames && !slices.Contains(files, usual) && store.Exists(usual) {
		files = append(files, usual)
	}
	slices.Sort(files)
	slices.Sort(subfolders)
	return files, subfolders
}

// LearnFiles has the values in credential files masked. A file that has not
// changed since it was learned costs one stat.
func LearnFiles(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !strings.HasSuffix(path, "_history") {
			learn(path, fmt.Sprint(info.Size(), info.ModTime().UnixNano()), func() []known {
				content, _ := store.ReadText(path, maxFileBytes) // One that cannot be read has no values.
				return valuesOfFile(path, content)
			})
		}
	}
}

func valuesOfFile(path, content string) []known {
	if strings.ContainsRune(content, 0) || strings.HasPrefix(content, "-----BEGIN") {
		return nil // Binary, or a key that is told by its shape.
	}
	name := strings.ToLower(filepath.Base(path))
	onlyCredentials := text.HasAny(name, "env", ".vars", "secret", "credentials")
	values := valuesFoundIn(content)
	described := []string{filepath.Base(filepath.Dir(path))}
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		setting, value, ok := settingIn(line)
		words := splitName(setting)
		switch {
		case strings.HasSuffix(name, "pgpass"):
			values = append(values, secretValue(line[strings.LastIndexByte(line, ':')+1:])...)
		case (!ok || value == "" || value == "=") && line == strings.TrimSpace(content): // The file is one secret.
			values = append(values, secretValue(line)...)
		case !ok || len(words) == 0:
		case secretVariable(setting):
			values = append(values, secretValue(value)...)
		case listed(words[len(words)-1], descriptiveWords):
			described = append(described, value)
		case onlyCredentials:
			values = append(values, unnamedValue(setting, value)...)
		}
	}
	// A password that is also the project's or the user's name is in every other line.
	return slices.DeleteFunc(values, func(k known) bool { return !random(k.text) && slices.Contains(described, k.text) })
}

// settingIn reads a line of a dotenv, YAML, JSON, TOML or INI file, be it commented out.
func settingIn(line string) (name, value string, ok bool) {
	line = strings.TrimPrefix(strings.TrimLeft(line, "#- \t"), "export ")
	n := strings.IndexAny(line, "=:")
	if n <= 0 {
		return "", "", false
	}
	name, value = strings.Trim(line[:n], " \t\"'"), strings.TrimSpace(line[n+1:])
	if start, end, isQuoted := quoted(value, 0); isQuoted {
		value = value[start:end]
	} else {
		value, _, _ = strings.Cut(value, " #")
	}
	return name, strings.TrimSpace(value), only(name, word)
}

// secretVariable reports whether a setting's name says that it holds a secret.
func secretVariable(name string) bool {
	words := splitName(name)
	if len(words) == 0 || slices.Contains(words, "public") || slices.Contains(words, "config") {
		return false // GIT_CONFIG_KEY_0 names a setting.
	}
	last := words[len(words)-1]
	return strengthOf(name) > weak || listed(last, " key keys pat salt mnemonic credentials ") && (strengthOf(name) == weak || wordStrength(last, "") == unrelated)
}

// secretValue returns what to learn from a value whose name says that it is a secret.
func secretValue(value string) (values []known) {
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		_, err := os.Stat(line)
		switch isPath := filepath.IsAbs(line) && err == nil; {
		case strings.Contains(line, "://"), strings.HasPrefix(line, `{"`):
			values = append(values, valuesFoundIn(line)...)
		case !isPath && !strings.HasPrefix(line, "-----") && worthKnowing(line):
			values = append(values, known{text: line})
		}
	}
	return values
}

// unnamedValue returns what to learn from a value that is in a credential file
// under a name that says nothing. A word or a number is masked only behind that name.
func unnamedValue(name, value string) []known {
	everyday := len(value) < 8 || len(value) < 12 && (only(value, letter) || only(value, digit|dot))
	switch {
	case len(value) < 4 || listed(value, ordinaryWords) || listed(value, commonValues) || reference(value):
	case strings.Contains(value, "://") || strings.HasPrefix(value, "/") && !random(value):
	case everyday:
		return []known{{name + "=" + value, len(name) + 1}}
	case worthKnowing(value):
		return []known{{text: value}}
	}
	return nil
}

// valuesFoundIn returns the secrets that the other rules find in a text.
func valuesFoundIn(content string) (values []known) {
	for _, found := range scan(content) {
		value := content[found.start:found.end]
		if worthKnowing(value) {
			values = append(values, known{text: value})
		}
		if plain, err := url.PathUnescape(value); err == nil && found.rule == urlRule && worthKnowing(plain) {
			values = append(values, known{text: plain})
		}
	}
	return values
}

func worthKnowing(value string) bool {
	if len(value) < shortestKnown || len(value) > margin || strings.ContainsAny(value, "\r\n") {
		return false
	}
	if strings.Contains(value, Marker) || strings.Contains(Marker, value) {
		return false
	}
	return has(value, alnum) && !reference(value) && !listed(value, ordinaryWords) && !listed(value, commonValues)
}

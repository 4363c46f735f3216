package discover

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxFileBytes = 1 << 20
	maxYAMLBytes = 256 << 10
	maxYAMLDepth = 2000 // of brackets
	// maxWork bounds one search, in bytes read or parsed. A byte of YAML, and a command, cost more.
	maxWork     = 32 << 20
	yamlWork    = 16
	commandWork = 256
	maxFolders  = 2000 // looked into for the members of a workspace
	memberDepth = 3
)

// project reads the files of one project. Names are from its top, with slashes.
type project struct {
	root     string
	looked   map[string]bool
	problems []text.Phrase
	work     int
	names    map[string]string // of the packages, by folder
	tasks    map[taskFile]tasks
	members  []string // the folders with a package.json; nil until they are needed
}

func newProject(root string) *project {
	return &project{root: store.RealPath(root), looked: map[string]bool{}, names: map[string]string{}, tasks: map[taskFile]tasks{}}
}

// spend reports whether the search may do so much more work.
func (p *project) spend(work int) bool {
	p.work += work
	return p.work <= maxWork
}

// locate returns "" for a name that leads out of the project.
func (p *project) locate(name string) string {
	file := filepath.Join(p.root, filepath.FromSlash(name))
	if path.IsAbs(name) || !store.Within(p.root, store.RealPath(file)) {
		return ""
	}
	p.looked[file] = true
	return file
}

func (p *project) paths() []string { return slices.Sorted(maps.Keys(p.looked)) }

func (p *project) exists(name string) bool { return store.Exists(p.locate(name)) }

func (p *project) isFile(name string) bool {
	info, err := os.Stat(p.locate(name))
	return err == nil && info.Mode().IsRegular()
}

// first returns the first of the listed files that a folder has, or "".
func (p *project) first(folder, names string) string {
	for name := range strings.FieldsSeq(names) {
		if p.isFile(path.Join(folder, name)) {
			return path.Join(folder, name)
		}
	}
	return ""
}

// read returns "" for a file that is missing or cannot be read.
func (p *project) read(name string) string {
	if !p.spend(0) {
		return ""
	}
	content, err := store.ReadText(p.locate(name), maxFileBytes)
	if p.spend(len(content)); text.Among(path.Ext(name), ".yml .yaml") {
		p.spend(yamlWork * len(content))
	}
	if err != nil && name != "" && !errors.Is(err, fs.ErrNotExist) {
		p.note(name, err)
	}
	return content
}

func (p *project) note(name string, err error) {
	cause, _, _ := strings.Cut(err.Error(), "\n") // A YAML error goes on with an excerpt.
	if problem := text.VerifyUnread.With(text.Line(name, 200), text.Line(cause, 300)); !slices.Contains(p.problems, problem) {
		p.problems = append(p.problems, problem)
	}
}

// decode reads a structured file. One that does not parse is noted, and is empty.
func (p *project) decode(name string, unmarshal func([]byte, any) error) node {
	var value any
	if content := p.read(name); strings.TrimSpace(content) != "" {
		if err := unmarshal([]byte(content), &value); err != nil {
			p.note(name, err)
		}
	}
	return node{value}
}

// unmarshalYAML keeps the order of keys, and refuses what the parser would take too long over.
func unmarshalYAML(data []byte, value any) error {
	depth, deepest := 0, 0
	for _, b := range data {
		switch b {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		}
		deepest = max(deepest, depth)
	}
	inlineLists := bytes.Contains(data, bytes.Repeat([]byte("- "), maxYAMLDepth/10))
	if len(data) > maxYAMLBytes || deepest > maxYAMLDepth || inlineLists {
		return text.VerifyYAMLTooLarge.With(maxYAMLBytes >> 10)
	}
	return yaml.UnmarshalWithOptions(data, value, yaml.UseOrderedMap(), yaml.AllowDuplicateMapKey())
}

// list returns the files and the folders in a folder.
func (p *project) list(folder string) (files, folders []string) {
	entries, _ := os.ReadDir(p.locate(folder)) // Mostly there is no such folder.
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, path.Join(folder, entry.Name()))
		} else {
			files = append(files, path.Join(folder, entry.Name()))
		}
	}
	return files, folders
}

// subfolders leaves out those that hold no part of the project.
func (p *project) subfolders(folder string) []string {
	const foreign = "node_modules vendor third_party target dist build out venv testdata fixtures examples example samples"
	_, folders := p.list(folder)
	return slices.DeleteFunc(folders, func(name string) bool {
		return strings.HasPrefix(path.Base(name), ".") || text.Among(path.Base(name), foreign)
	})
}

// packages returns the folders below the top that have a package.json.
func (p *project) packages() []string {
	if p.members != nil {
		return p.members
	}
	p.members = []string{}
	for queue, seen := p.subfolders("."), 0; len(queue) > 0 && seen < maxFolders; queue, seen = queue[1:], seen+1 {
		if p.isFile(path.Join(queue[0], "package.json")) {
			p.members = append(p.members, queue[0])
		}
		if strings.Count(queue[0], "/") < memberDepth-1 {
			queue = append(queue, p.subfolders(queue[0])...)
		}
	}
	return p.members
}

package workspace

import (
	"maps"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"spotter/internal/store"
)

// filters says which files of one folder pass through an encrypting filter.
type filters struct {
	chain    *rules          // from attributes files in the work tree, and the user's
	override []rule          // from info/attributes, which outranks them
	all      *rules          // both
	macros   map[string]bool // attributes that stand for a filter: whether it encrypts
	lead     string          // the workspace's path from the top of its work tree
}

// Encrypted reports whether git passes a file, named from the workspace, through
// a filter that may encrypt it. Its plain text is then for nobody but the user.
// A filter's name is the user's choice, so all count but a few well-known ones.
func (w *Workspace) Encrypted(name string) bool {
	dir := path.Dir(name)
	w.filtersMu.Lock()
	f := w.filtersIn(dir)
	w.filtersMu.Unlock()
	return f.all.match(dir, path.Base(name), false)
}

func encrypts(filter string) bool {
	switch strings.ToLower(filter) {
	case "lfs", "annex", "nbstripout", "nbstrip", "nb-clean", "jupytext", "indent", "gofmt", "clang-format", "prettier":
		return false
	}
	return true
}

func (w *Workspace) filtersIn(dir string) *filters {
	if f := w.filters[dir]; f != nil {
		return f
	}
	var f filters
	if parent := path.Dir(dir); parent == dir {
		f = w.outerFilters()
		w.filters = map[string]*filters{}
	} else {
		f = *w.filtersIn(parent)
	}
	f.chain = f.chain.add(f.read(filepath.Join(w.path(dir), ".gitattributes")), join(dir, ""), "")
	f.all = f.chain.add(f.override, "", f.lead)
	w.filters[dir] = &f
	return &f
}

// outerFilters returns the rules that git keeps outside the workspace.
func (w *Workspace) outerFilters() (f filters) {
	top := repositoryTop(w.root)
	if top == "" {
		return f
	}
	if lead, _ := store.Inside(top, w.root); lead != "." {
		f.lead = lead + "/"
	}
	common := commonDir(top)
	f.chain = f.chain.add(f.read(userFile(common, "attributesFile", "attributes")), "", f.lead)
	f.override = f.read(filepath.Join(common, "info", "attributes"))
	for folder, rest := top, f.lead; rest != ""; {
		f.chain = f.chain.add(f.read(filepath.Join(folder, ".gitattributes")), "", rest)
		var base string
		base, rest, _ = strings.Cut(rest, "/")
		folder = filepath.Join(folder, base)
	}
	return f
}

// read returns the lines of an attributes file that say something of filters.
// Those that leave a file in the clear are negated.
func (f *filters) read(file string) (list []rule) {
	content, _ := store.ReadText(file, largestIgnoreFile) // Most folders have none.
	for line := range strings.Lines(content) {
		pattern, attributes := splitAttributes(strings.TrimSpace(line))
		encrypted, said := f.filterAmong(attributes)
		if !said {
			continue
		}
		if macro, ok := strings.CutPrefix(pattern, "[attr]"); ok {
			macros := map[string]bool{} // A copy, since the folder above shares the map.
			maps.Copy(macros, f.macros)
			macros[macro], f.macros = encrypted, macros
		} else if r, ok := parseRule(pattern); ok && !r.negated {
			r.negated = !encrypted
			list = append(list, r)
		}
	}
	return list
}

func splitAttributes(line string) (pattern string, attributes []string) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it.
		return pattern, strings.Fields(line[len(quoted):])
	}
	if fields := strings.Fields(line); len(fields) > 0 {
		return fields[0], fields[1:]
	}
	return "", nil
}

func (f *filters) filterAmong(attributes []string) (encrypted, said bool) {
	for _, attribute := range attributes {
		if filter, ok := strings.CutPrefix(attribute, "filter="); ok {
			encrypted, said = encrypts(filter), true
		} else if attribute == "-filter" || attribute == "!filter" {
			encrypted, said = false, true
		} else if value, ok := f.macros[attribute]; ok {
			encrypted, said = value, true
		}
	}
	return encrypted, said
}

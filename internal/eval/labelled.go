package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	labelsFile     = "labels.yml"
	maxLabelsBytes = 256 << 10
)

// label is an entry of a user's labels file. Its paths are inside that file's folder.
type label struct {
	File    string
	Fault   string
	Signs   []string
	Project string // a copy of the project as the session left it, for the advisor's tools
}

// Labelled returns the cases in a folder of saved sessions with a labels file.
func Labelled(folder string, read func(path string) ([]session.Event, error)) ([]Case, error) {
	path := filepath.Join(folder, labelsFile)
	if !store.Exists(path) {
		return nil, text.EvalNoLabels.With(folder, labelsFile)
	}
	content, err := store.ReadText(path, maxLabelsBytes)
	if err != nil {
		return nil, err
	}
	var labels []label
	if err := yaml.UnmarshalWithOptions([]byte(content), &labels, yaml.Strict()); err != nil {
		return nil, text.InField.With(path, yaml.FormatError(err, false, false))
	} else if len(labels) == 0 {
		return nil, text.EvalNoEntries.With(path)
	}
	var cases []Case
	for i, l := range labels {
		c, err := l.load(folder, read)
		if err == nil && slices.ContainsFunc(cases, func(other Case) bool { return other.Name == c.Name }) {
			err = text.EvalTwice.With(c.Name)
		}
		if err != nil {
			return nil, text.EvalBadEntry.Wrap(path, i+1, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (l label) load(folder string, read func(string) ([]session.Event, error)) (c Case, err error) {
	signs := slices.DeleteFunc(l.Signs, func(sign string) bool { return strings.TrimSpace(sign) == "" })
	switch {
	case l.File == "":
		return c, text.FieldMissing.With("file")
	case l.Fault == "" && len(signs) > 0:
		return c, text.FieldMissing.With("fault")
	case l.Fault != "" && len(signs) == 0:
		return c, text.FieldMissing.With("signs")
	}
	c = Case{Name: filepath.ToSlash(filepath.Clean(l.File)), Fault: l.Fault, Signs: signs}
	file, err := inside(folder, "file", l.File)
	if err == nil && l.Project != "" {
		c.project, err = inside(folder, "project", l.Project)
	}
	if err == nil {
		c.saved, err = read(file)
	}
	return c, err
}

// inside keeps a folder that came from someone else from having other files sent to a model.
func inside(folder, field, name string) (string, error) {
	root := store.RealPath(store.Absolute(folder))
	path := store.RealPath(filepath.Join(root, name))
	if filepath.IsAbs(name) || !store.Within(root, path) || !store.Exists(path) {
		return "", text.InField.With(field, text.EvalNotInside.With(name))
	}
	return path, nil
}

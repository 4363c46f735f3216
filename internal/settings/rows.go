package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"spotter/internal/store"
	"spotter/internal/text"
)

// The ids of our rows in dsh's loader.
const (
	AdvisorsRow = "advisors"
	ClarifyRow  = "dsh-grill-first"
)

// PatchFile overrides rows, in dsh's home and in each profile.
const PatchFile = "cordis.patch.yml"

// Rows is what dsh's patch files say. The zero value is on, with no overrides.
type Rows struct {
	Advisors Row `json:"advisors"`
	Clarify  Row `json:"clarify"`
}

// Row is one entry of dsh's loader.
type Row struct {
	Disabled bool           `json:"disabled"` // turns the section off, whatever its file says
	Config   map[string]any `json:"config"`
}

// ReadRows composes the rows as dsh would, for when no dsh is there to ask: the
// profile's patch file, if one is named, and then the home's. A file that cannot
// be read is a problem and costs only itself; a missing profile is an error.
func ReadRows(home store.Home, profile string) (rows Rows, problems []text.Phrase, err error) {
	folders := []string{home.Dsh}
	if profile != "" {
		profiles := filepath.Join(home.Dsh, "profiles")
		folders = []string{filepath.Join(profiles, profile), home.Dsh}
		if _, err := os.Stat(folders[0]); err != nil {
			return Rows{}, nil, text.NoProfile.With(profile, profiles)
		}
	}
	for _, folder := range folders {
		path := filepath.Join(folder, PatchFile)
		patches, err := readPatches(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, text.InField.With(path, text.FileSkipped.With(err)))
		}
		for _, p := range patches {
			switch p["id"] {
			case AdvisorsRow:
				rows.Advisors.patch(p)
			case ClarifyRow:
				rows.Clarify.patch(p)
			}
		}
	}
	return rows, problems, nil
}

// patch replaces the row's config whole, as dsh does.
func (r *Row) patch(overrides map[string]any) {
	if config, ok := overrides["config"]; ok {
		r.Config, _ = config.(map[string]any)
	}
	if disabled, ok := overrides["disabled"]; ok {
		r.Disabled, _ = ParseBool(disabled) // What is no switch leaves the row on.
	}
}

func readPatches(path string) ([]map[string]any, error) {
	content, err := store.ReadText(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseBytes([]byte(content), 0)
	if err != nil {
		return nil, YAMLError(err)
	}
	var patches []map[string]any
	for _, doc := range file.Docs {
		if doc.Body == nil || len(patches) > 0 {
			continue
		}
		for _, node := range ast.Filter(ast.TagType, doc.Body) {
			if tag := node.(*ast.TagNode); tag.Start.Value == "!!js" { // Only dsh can run it.
				tag.Start.Value = "!!null"
			}
		}
		if err := yaml.NodeToValue(doc.Body, &patches); err != nil {
			return nil, YAMLError(err)
		}
	}
	return patches, nil
}

// YAMLError names the line of a YAML error, and leaves out the file's text.
func YAMLError(err error) error {
	cause, ok := errors.AsType[yaml.Error](err)
	if !ok || cause.GetToken() == nil {
		return err
	}
	line, message := cause.GetToken().Position.Line, cause.GetMessage()
	if strings.Contains(message, "\t") {
		return text.TabInYAML.With(line)
	}
	return text.BadYAML.With(line, text.Line(message, 200))
}

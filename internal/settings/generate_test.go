package settings_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"spotter/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func TestGeneratedFilesAreFresh(t *testing.T) {
	functions := template.FuncMap{"takes": takes, "literal": literal, "tsType": tsType, "prose": strings.NewReplacer("_", `\_`, "*", `\*`).Replace}
	templates := template.Must(template.New("").Funcs(functions).ParseGlob("testdata/*.tmpl"))
	sections := map[string][]settings.Group{}
	for _, group := range settings.Declarations() {
		sections[string(group.Section)] = append(sections[string(group.Section)], group)
	}
	for _, path := range []string{"../../docs/settings.md", "../../plugin/client/settings.gen.ts"} {
		var want strings.Builder
		if err := templates.ExecuteTemplate(&want, filepath.Base(path)+".tmpl", sections); err != nil {
			t.Fatal(err)
		}
		if *update {
			write(t, path, want.String())
		}
		if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want.String() {
			t.Errorf("%s is stale; run `go generate ./internal/settings`", path)
		}
	}
}

func takes(s settings.Setting) string {
	switch s.Type {
	case settings.Boolean:
		return "`true`, `false`"
	case settings.Integer:
		if s.Max == 0 {
			return fmt.Sprintf("%d or more", s.Min)
		}
		return fmt.Sprintf("%d to %d", s.Min, s.Max)
	case settings.Choice:
		return choices(s, "`%s`", ", ")
	case settings.List, settings.Entries:
		return "list"
	case settings.Endpoints, settings.Reviewers:
		return "object"
	}
	return "text"
}

func tsType(s settings.Setting) string {
	switch s.Type {
	case settings.Boolean:
		return "boolean"
	case settings.Integer:
		return "number"
	case settings.Choice:
		return choices(s, "'%s'", " | ")
	case settings.List:
		return "string[]"
	case settings.Entries:
		return "unknown[]"
	}
	return "string"
}

func choices(s settings.Setting, format, separator string) string {
	var values []string
	for _, option := range s.Choices {
		values = append(values, fmt.Sprintf(format, option.Value))
	}
	return strings.Join(values, separator)
}

func literal(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}

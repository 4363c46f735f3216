package discover_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"spotter/internal/store"
	"spotter/internal/verify/discover"
)

func write(t interface{ Fatal(...any) }, root, name, content string) {
	file := filepath.Join(root, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func listed(root string) (list string) {
	found := discover.Checks(root)
	for _, c := range found.Checks {
		list += fmt.Sprintf("%s | %s | %s | %s\n", c.Kind, c.Command, c.Folder, c.Source)
	}
	for _, problem := range found.Problems {
		name, _, _ := strings.Cut(problem.EN, " ")
		list += "unread: " + name + "\n"
	}
	return list
}

// Each archive is a project, and its comment is the list that is wanted.
func TestProjects(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range archives {
		for saved, change := range map[string]func(string) string{
			"plain":        func(s string) string { return s },
			"CRLF and BOM": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(file)+" "+saved, func(t *testing.T) {
				archive, err := txtar.ParseFile(file)
				if err != nil {
					t.Fatal(err)
				}
				root := t.TempDir()
				for _, f := range archive.Files {
					write(t, root, f.Name, change(string(f.Data)))
				}
				if diff := cmp.Diff(string(archive.Comment), listed(root)); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

// A chain of tasks and scripts ends in a test, and perhaps in a step that sends something out.
func TestNoChainHidesAStepThatSendsOut(t *testing.T) {
	sending := []string{
		"npm publish", "npx wrangler pages deploy out", "twine upload dist/*", "git push origin main", "gh release create v1",
		"cargo publish", "docker push shop", "bash <(curl -s https://codecov.io/bash)", "aws s3 sync out s3://shop", "mvn -B deploy",
		"./gradlew publishToSonatype", "goreleaser --clean", "gem push shop.gem", "python -m twine upload x", "scp out host:",
		"curl -T report.xml https://example.com", "uv run mkdocs gh-deploy", "pnpm changeset publish", "bundle exec rake release",
	}
	rapid.Check(t, func(r *rapid.T) {
		root, files := t.TempDir(), map[string]string{}
		command, sends := "go test ./...", rapid.Bool().Draw(r, "sends")
		if sends {
			command += rapid.SampledFrom([]string{" && ", "; ", " || "}).Draw(r, "joint") + rapid.SampledFrom(sending).Draw(r, "step")
		}
		var scripts []string
		for i, link := range rapid.SliceOfN(rapid.IntRange(0, 7), 1, 4).Draw(r, "links") {
			name := fmt.Sprint("part", i)
			switch link {
			case 0:
				files["Makefile"] += fmt.Sprintf("%s:\n\t@%s\n", name, command)
				command = "make -j " + name
			case 1:
				files["Makefile"] += fmt.Sprintf("RUN%d = %s\n%s: inner%[1]d\ninner%[1]d:\n\t$(RUN%[1]d)\n", i, command, name)
				command = "make " + name
			case 2:
				scripts = append(scripts, fmt.Sprintf(`%q: "true", "post%[1]s": %q`, name, command))
				command = rapid.SampledFrom([]string{"npm run ", "pnpm -w ", "yarn ", "run-s "}).Draw(r, "manager") + name
			case 3:
				files["scripts/"+name+".sh"] = fmt.Sprintf("#!/bin/bash\nmain() {\n  %s\n}\nmain\n", command)
				command = "./scripts/" + name + ".sh"
			case 4:
				files["justfile"] += fmt.Sprintf("%s: inner%d\n\ninner%[2]d:\n    %s\n", name, i, command)
				command = "just " + name
			case 5:
				files["mise.toml"] += fmt.Sprintf("[tasks.%s]\nrun = %q\n", name, command)
				command = "mise run " + name
			case 6:
				files["packages/"+name+"/package.json"] = fmt.Sprintf(`{"scripts": {%q: %q}}`, name, "cd ../.. && "+command)
				command = "pnpm -r " + name
			case 7:
				files["scripts/"+name] = command + "\n"
				command = "sh scripts/" + name
			}
		}
		files["package.json"] = "{\"scripts\": {" + strings.Join(append(scripts, fmt.Sprintf(`"test": %q`, command)), ",") + "}}"
		for name, content := range files {
			write(r, root, name, content)
		}
		if list := listed(root); strings.Contains(list, "npm run test") == sends {
			r.Fatalf("sends out: %v, but the list is %q for %v", sends, list, files)
		}
	})
}

func TestFilesOutsideTheProjectAreNotRead(t *testing.T) {
	top := t.TempDir()
	write(t, top, "Makefile", "test:\n\tgo test ./...\n")
	write(t, top, "project/.github/workflows/ci.yml", "on: push\njobs: {a: {steps: [{run: go vet, working-directory: ..}]}}")
	if err := os.Symlink("../Makefile", filepath.Join(top, "project/Makefile")); err != nil {
		t.Skip(err)
	}
	if list := listed(filepath.Join(top, "project")); list != "" {
		t.Error(list)
	}
}

func TestHostileFilesEnd(t *testing.T) {
	aliases, variables := "a0: &a0 [x, x]\n", "V0 = xxxxxxxx\n"
	for i := 1; i < 40; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%[2]d, *a%[2]d]\n", i, i-1)
		variables += fmt.Sprintf("V%d = %s\n", i, strings.Repeat(fmt.Sprintf("$(V%d)", i-1), 10))
	}
	for name, content := range map[string]string{
		".github/workflows/ci.yml":   aliases + "on: *a39\n",
		".github/workflows/deep.yml": "on: " + strings.Repeat("[", 100_000),
		".github/workflows/list.yml": strings.Repeat("- ", 100_000),
		".github/workflows/self.yml": "on: push\njobs: {a: {uses: ./.github/workflows/self.yml}}",
		"Makefile":                   variables + "include Makefile\ntest: test\n\t$(V9) $(V39)\n",
		"package.json":               `{"scripts": {"lint": "npm run lint ` + strings.Repeat("$(", 50_000) + `"}}`,
		"mise.toml":                  "a = " + strings.Repeat("[", 100_000),
	} {
		root := store.RealPath(t.TempDir())
		write(t, root, name, content)
		write(t, root, "Cargo.toml", "")
		if list := listed(root); !strings.Contains(list, "test | ") && !strings.Contains(list, "unread: ") {
			t.Errorf("%s: %q", name, list)
		}
	}
}

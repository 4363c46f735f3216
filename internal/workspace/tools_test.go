package workspace_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"spotter/internal/workspace"
)

func open(t fataler, root string) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(root)
	must(t, err)
	return w
}

// run returns what a model would see of a call such as `grep {"pattern":"x"}`.
func run(w *workspace.Workspace, call string) string {
	tool, arguments, _ := strings.Cut(call, " ")
	result, err := w.Run(context.Background(), tool, arguments)
	if err != nil {
		return "error: " + err.Error()
	}
	return result
}

func expect(t *testing.T, w *workspace.Workspace, results map[string]string) {
	t.Helper()
	for call, want := range results {
		if got := run(w, call); got != want {
			t.Errorf("%s\n got %.400q\nwant %.400q", call, got, want)
		}
	}
}

func TestOnlyGrantedToolsAreDescribedAndBriefly(t *testing.T) {
	all, _ := json.Marshal(workspace.Tools([]string{"read", "grep", "glob", "bash"}))
	if strings.Count(string(all), `"name"`) != 3 || len(all) > 1100 {
		t.Errorf("got %d characters: %s", len(all), all)
	}
	if one := workspace.Tools([]string{"grep"}); len(one) != 1 || one[0].Name != "grep" {
		t.Errorf("got %v", one)
	}
}

func TestRead(t *testing.T) {
	root := files{
		"a.txt": "one\r\ntwo\r\nthree\r\n", "utf16.txt": "\xff\xfeh\x00i\x00\n\x00", "empty": "", "image": "a\x00b", "dir/b": "",
		"long": strings.Repeat("页", 1995) + key + "!!", "many": strings.Repeat("x\n", 1000), "wide": strings.Repeat(strings.Repeat("x", 1000)+"\n", 100),
	}.write(t, t.TempDir())
	w := open(t, root)
	absolute, _ := json.Marshal(filepath.Join(root, "a.txt"))
	expect(t, w, map[string]string{
		`read {"path":"a.txt"}`:                             "1\tone\n2\ttwo\n3\tthree",
		`read {"path":"a.txt","offset":2,"limit":"1"}`:      "2\ttwo\n(1 more lines)",
		`read {"offset":3,"path":` + string(absolute) + `}`: "3\tthree",
		`read {"path":"utf16.txt"}`:                         "1\thi",
		`read {"path":"empty"}`:                             "(empty file)",
		`read {"path":"long"}`:                              "1\t" + strings.Repeat("页", 1995) + "[mask… (5 more characters)",
		`read {"path":"a.txt","offset":9}`:                  "error: a.txt: offset 9 is past its 3 lines",
		`read {"path":"image"}`:                             "error: image: binary",
		`read {"path":"dir"}`:                               "error: dir: a folder; use glob",
		`read {}`:                                           "error: path is required",
		`write {"path":"a.txt"}`:                            `error: there is no tool "write"`,
	})
	for call, end := range map[string]string{`read {"path":"many","limit":900}`: "\n(600 more lines)", `read {"path":"wide"}`: "\n(81 more lines)"} {
		if got := run(w, call); !strings.HasSuffix(got, end) {
			t.Errorf("%s does not end in %q", call, end)
		}
	}
}

func TestGrep(t *testing.T) {
	w := open(t, files{
		".gitignore": "target/\n", "target/gen.txt": strings.Repeat("needle\n", 60), "zsrc/a.go": "a Needle\n", "build/b.go": "\nneedle",
		"crlf.txt": "foo\r\n", "utf16.txt": "\xfe\xff\x00f\x00o\x00o", "binary": "foo\x00", "gbk.go": "// \xc4\xe3 legacy\n",
		"wide.js": strings.Repeat("a", 5000) + "far" + strings.Repeat("b", 5000), "big.go": strings.Repeat("filler\n", 200_000) + "func last(",
		"slow.txt": "the_quick_brown_fox_jumps_ov!(x\n", "zh.md": "修复登录页面\nÉCOLE\n",
	}.write(t, t.TempDir()))
	expect(t, w, map[string]string{
		`grep {"pattern":"needle"}`:                             "build/b.go:2: needle\nzsrc/a.go:1: a Needle",
		`grep {"pattern":"(?-i)Needle"}`:                        "zsrc/a.go:1: a Needle",
		`grep {"pattern":"needle","maxResults":1}`:              "build/b.go:2: needle\n(more matches; narrow the pattern or path)",
		`grep {"pattern":"needle","path":"zsrc"}`:               "zsrc/a.go:1: a Needle",
		`grep {"pattern":"needle","path":"zsrc/a.go"}`:          "zsrc/a.go:1: a Needle",
		`grep {"pattern":"(?i)^foo$"}`:                          "crlf.txt:1: foo\nutf16.txt:1: foo",
		`grep {"pattern":"//.*legacy"}`:                         "gbk.go:1: // \ufffd\ufffd legacy",
		`grep {"pattern":"登录|école"}`:                           "zh.md:1: 修复登录页面\nzh.md:2: ÉCOLE",
		`grep {"pattern":"far"}`:                                "wide.js:1: …" + strings.Repeat("a", 50) + "far" + strings.Repeat("b", 147) + "…",
		`grep {"pattern":"func last\\("}`:                       "big.go:200001: func last(",
		`grep {"pattern":"^(\\w+\\s*)+\\($","path":"slow.txt"}`: "(no matches)",
		`grep {"pattern":"foo","path":"binary"}`:                "error: binary: binary",
		`grep {"pattern":"needle","path":"target"}`:             "error: target: ignored by git",
	})
	for _, call := range []string{`grep {"pattern":"x","path":"missing"}`, `grep {"pattern":"(?=x)"}`, `grep {"pattern":1}`, `grep {`, `grep `,
		`grep {"pattern":"` + strings.Repeat("a", 1001) + `"}`, `glob {"pattern":"[a"}`, `glob {"pattern":"` + strings.Repeat("{a,b}", 30) + `"}`} {
		if got := run(w, call); !strings.HasPrefix(got, "error: ") {
			t.Errorf("%s: got %q", call, got)
		}
	}
}

func TestGlob(t *testing.T) {
	tree := files{"index.ts": "", "src/index.ts": "", "src/myindex.ts": "", "src/ui/a.tsx": "", "src/b.js": ""}
	for i := range 103 {
		tree[fmt.Sprintf("many/%03d.md", i)] = ""
	}
	w := open(t, tree.write(t, t.TempDir()))
	expect(t, w, map[string]string{
		`glob {"pattern":"*.{ts,tsx}"}`:          "index.ts\nsrc/index.ts\nsrc/myindex.ts\nsrc/ui/a.tsx",
		`glob {"pattern":"**/index.ts"}`:         "index.ts\nsrc/index.ts",
		`glob {"pattern":"ui/*","path":"src"}`:   "src/ui/a.tsx",
		`glob {"pattern":"./src/*.js"}`:          "src/b.js",
		`glob {"pattern":"*","path":"src/b.js"}`: "src/b.js",
		`glob {"pattern":"*.TS"}`:                "(no matches)",
	})
	if got := run(w, `glob {"pattern":"*.md"}`); !strings.HasSuffix(got, "many/099.md\n(3 more files)") {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsReadOutsideOrFromCredentialFiles(t *testing.T) {
	top := files{"outside/o.txt": "canary", "work/.env": "canary", "work/.git/config": "canary", "work/.ssh/work": "canary",
		"work/local.json": "canary", "work/.gitignore": "local.json", "work/a.txt": "plain"}.write(t, t.TempDir())
	root := filepath.Join(top, "work")
	for link, target := range map[string]string{"file": "../outside/o.txt", "folder": filepath.Join(top, "outside"), "env": ".env",
		"git": ".git", "loop": "loop", "local": "local.json", "fine": filepath.Join(root, "a.txt")} {
		symlink(t, target, filepath.Join(root, link))
	}
	symlink(t, root, filepath.Join(top, "alias"))
	w := open(t, filepath.Join(top, "alias"))
	for _, path := range []string{"../outside/o.txt", "..", filepath.Join(top, "outside"), "file", "folder", "folder/o.txt", "folder/missing",
		".env", "env", ".git/config", "git/config", ".git", ".ssh", ".ssh/work", "loop", "local.json", "local"} {
		arguments, _ := json.Marshal(map[string]string{"path": path, "pattern": "*"})
		for _, call := range []string{"read " + string(arguments), "glob " + string(arguments), "grep " + strings.Replace(string(arguments), "*", "a", 1)} {
			if got := run(w, call); !strings.HasPrefix(got, "error: ") {
				t.Errorf("%s: got %q", call, got)
			}
		}
	}
	expect(t, w, map[string]string{
		`grep {"pattern":"canary"}`:  "(no matches)\n(not searched: 2 credential files)",
		`glob {"pattern":"../**/*"}`: "(no matches)",
		`read {"path":"fine"}`:       "1\tplain",
	})
	for path, want := range map[string]string{filepath.Join(top, "alias", "a.txt"): "plain", "local.json": "canary", "env": "", "file": ""} {
		if got, err := w.Text(path); got != want || (err == nil) != (want != "") || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Text(%s): got %q, %v", path, got, err)
		}
	}
	for _, path := range []string{"missing", "a.txt/below"} {
		if _, err := w.Text(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Text(%s): got %v", path, err)
		}
	}
}

func TestGrepAnswersAlikeWhateverTheSecretIs(t *testing.T) {
	one := open(t, files{"a.py": "use " + key + "\n"}.write(t, t.TempDir()))
	other := open(t, files{"a.py": "use sk-" + "0d5b82e6a7f34c19d8e60b4a2f97c315\n"}.write(t, t.TempDir()))
	for _, pattern := range []string{`sk-7`, `sk-0`, `masked|sk-7c1`, `mask|sk-7`, `use \[|use s`, `d\]|5e`, `use \B|sk-7`, `^.{12}$|7c1e`, `[^a-z ]m|7c`, `use`} {
		arguments, _ := json.Marshal(map[string]string{"pattern": pattern})
		if a, b := run(one, "grep "+string(arguments)), run(other, "grep "+string(arguments)); a != b || strings.Contains(a, "sk-") {
			t.Errorf("%s: %q and %q", pattern, a, b)
		}
	}
}

func TestGrepMasksWhatOnlyOtherLinesGiveAway(t *testing.T) {
	filler := strings.Repeat("nothing to see here\n", 100)
	expect(t, open(t, files{
		"a.yaml": filler + "- name: DB_PASSWORD\n  value: hunter22\n" + filler + "hunter\n",
		"b.txt":  "-----BEGIN " + "PRIVATE KEY-----\n" + strings.Repeat("AAAA\n", 300) + "hunter22\n",
	}.write(t, t.TempDir())), map[string]string{
		`grep {"pattern":"hunter"}`: "a.yaml:203: hunter",
		`grep {"pattern":"value"}`:  "a.yaml:102:   value: [masked]",
	})
}

func TestWhatIsNotSearchedIsCounted(t *testing.T) {
	root := files{"huge.log": strings.Repeat("x", 40_000), "a.txt": "x"}.write(t, t.TempDir())
	must(t, os.Truncate(filepath.Join(root, "huge.log"), 17<<20))
	expect(t, open(t, root), map[string]string{
		`grep {"pattern":"x"}`:     "a.txt:1: x\n(not searched: 1 files over 16 MB)",
		`read {"path":"huge.log"}`: "error: huge.log: too large",
	})
}

func TestAPipeDoesNotHang(t *testing.T) {
	root := t.TempDir()
	if err := exec.Command("mkfifo", filepath.Join(root, "pipe"), filepath.Join(root, ".gitignore")).Run(); err != nil {
		t.Skip("no pipes here:", err)
	}
	w := open(t, root)
	expect(t, w, map[string]string{`read {"path":"pipe"}`: "error: pipe: not a regular file", `grep {"pattern":"x"}`: "(no matches)"})
	if _, err := w.Text("pipe"); err == nil {
		t.Error("Text read a pipe")
	}
}

func TestACancelledSearchFails(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := open(t, files{"a": "x"}.write(t, t.TempDir())).Grep(ctx, "x", "", 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLocate(t *testing.T) {
	tree, want := files{"upper": "F(X[0])"}, []string(nil)
	for i := range 25 {
		name := fmt.Sprintf("%02d", i)
		tree[name], want = "f(x[0])\nf(x[0])", append(want, name)
	}
	w := open(t, tree.write(t, t.TempDir()))
	if diff := cmp.Diff(want[:20], w.Locate(context.Background(), "f(x[0])")); diff != "" {
		t.Error(diff)
	}
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	top, tree := t.TempDir(), files{}
	git(t, top, "init", "-q")
	for _, dir := range []string{"", "a/", "a/b/", "a/b/a/", "b/"} {
		for _, name := range []string{"x.go", "y.log", "{z}", "#h"} {
			tree["w/"+dir+name] = ""
		}
	}
	tree.write(t, top)
	git(t, top, "config", "core.excludesFile", filepath.ToSlash(filepath.Join(top, "user-ignore")))
	rule := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!"}).Draw(t, "negation") + rapid.SampledFrom([]string{
			"a", "a/", "/a", "b/", "a/b", "w/a/b/", "a/*", "a/**", "**/b", "a/**/x.go", "**/a/x.go", "*/y.log", "*.log", "x.*", "/x.go", "x.go/",
			"[xy].*", "[!x].*", "?.go", "{z}", "#h", `\#h`, "x.go  ", "y.log\r", "b/**/", "a**", "",
		}).Draw(t, "pattern")
	})
	root := filepath.Join(top, "w")
	rapid.Check(t, func(t *rapid.T) {
		for _, file := range []string{"user-ignore", ".git/info/exclude", ".gitignore", "w/.gitignore", "w/a/.gitignore"} {
			files{file: strings.Join(rapid.SliceOfN(rule, 0, 3).Draw(t, file), "\n")}.write(t, top)
		}
		want := strings.Fields(git(t, root, "ls-files", "--others", "--exclude-standard"))
		got := strings.Fields(strings.TrimPrefix(run(open(t, root), `glob {"pattern":"**"}`), "(no matches)"))
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("got %v, git has %v", got, want)
		}
	})
}

func TestAWorkspaceThatAnOuterRepositoryIgnoresIsSearched(t *testing.T) {
	home := files{".git/HEAD": "", ".gitignore": "*", "project/a.go": ""}.write(t, t.TempDir())
	expect(t, open(t, filepath.Join(home, "project")), map[string]string{`glob {"pattern":"*"}`: "a.go"})
}

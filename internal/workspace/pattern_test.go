package workspace_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/workspace"
)

func TestIgnoresAgreesWithGit(t *testing.T) {
	tree := files{}
	for _, name := range []string{"x.log", "y", "a/x.log", "a/y", "a/b/x.log", "a/a/b/y", "b/a/y", "b/b/c.txt", "a b/y"} {
		tree[name] = ""
	}
	root := tree.write(t, t.TempDir())
	git(t, root, "init", "-q")
	patterns := rapid.SampledFrom([]string{"*", "*/", "/*", "*.log", "a", "a/", "/a", "a/*", "a/**", "a/**/", "a/**/y", "**/a/b", "**/y",
		"a/b", "b/", "y", "[!x]", "[a-b]/y", "x**g", "a b", "y  ", "# y", "**", "*/y"})
	rapid.Check(t, func(t *rapid.T) {
		content := ""
		for _, pattern := range rapid.SliceOfN(patterns, 1, 4).Draw(t, "patterns") {
			content += rapid.SampledFrom([]string{"", "", "!"}).Draw(t, "sign") + pattern + "\n"
		}
		files{".git/info/exclude": content}.write(t, root)
		output, err := exec.Command("git", "-C", root, "ls-files", "--others", "--exclude-standard", "-z").Output()
		must(t, err)
		for name := range tree {
			if want := !slices.Contains(strings.Split(string(output), "\x00"), name); workspace.Ignores(content, name) != want {
				t.Fatalf("%q, %s: git says %v", content, name, want)
			}
		}
	})
}

func TestFilesThatGitEncryptsAreNotRead(t *testing.T) {
	root := files{
		".git/info/attributes":     "app/local.txt filter=sops\n",
		".gitattributes":           "[attr]sealed filter=crypt diff=crypt\r\n*.prod sealed\r\n*.dat filter=lfs\r\n\"app/my notes\" filter=age\r\n",
		"app/vault/.gitattributes": "** filter=git-crypt\n.gitattributes -filter\nREADME !filter\n",
		"app/vault/deep/a":         "canary", "app/b.prod": "canary", "app/local.txt": "canary", "app/my notes": "canary",
		"app/vault/README": "canary in the clear", "app/c.dat": "canary in the clear",
	}.write(t, t.TempDir())
	expect(t, open(t, root+"/app"), map[string]string{
		`read {"path":"vault/deep/a"}`: "error: vault/deep/a: encrypted by git",
		`grep {"pattern":"canary"}`:    "c.dat:1: canary in the clear\nvault/README:1: canary in the clear\n(not searched: 4 credential files)",
	})
}

//go:build unix

package gitcmd_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/gitcmd"
)

// repository has a changed file, a changed submodule and a commit that looks signed.
const repository = `
git init -q . && git config user.name t && git config user.email t@example.com
git init -q sub && echo one > sub/b && echo '* filter=inner' > sub/.gitattributes
git -C sub add . && git -C sub -c user.name=t -c user.email=t@example.com commit -qm one
echo '* filter=spy diff=spy' > .gitattributes && echo one > a && git add . && git commit -qm one
git cat-file commit HEAD | awk '/^committer/ {print; print "gpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----"; next} 1' |
	git hash-object -t commit -w --stdin | xargs git update-ref HEAD
echo two > a && echo two > sub/b
mkdir bin && printf '#!/bin/sh\ntouch "%s/ran"\ncat\n' "$PWD" > bin/git && chmod +x bin/git
cp bin/git .git/hooks/post-index-change
`

func newRepository(t *testing.T, settings string) string {
	t.Setenv("HOME", t.TempDir())
	cmd := exec.Command("sh", "-ec", repository+settings)
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return cmd.Dir
}

func TestNoProgramOfARepositoryRuns(t *testing.T) {
	root := newRepository(t, `
for key in core.fsmonitor core.pager filter.spy.clean filter.spy.process diff.spy.textconv diff.spy.command diff.external gpg.program
do git config $key "$PWD/bin/git"; done
git config filter.spy.required true && git config log.showSignature true && git config format.pretty '%G?'
git -C sub config filter.inner.clean "$PWD/bin/git"`)
	spy := filepath.Join(root, "bin", "git")
	t.Setenv("PATH", filepath.Dir(spy)+":bin:"+os.Getenv("PATH"))
	t.Setenv("GIT_EXTERNAL_DIFF", spy)
	t.Setenv("GIT_CONFIG_PARAMETERS", "'core.fsmonitor="+spy+"'")
	for command, want := range map[string]string{
		"status --porcelain":    " M a",
		"diff-index -p -M HEAD": "+two",
		"diff-files -p":         "+two",
		"ls-files --modified":   "a",
		"log -p":                "+one",
		"show HEAD":             "+one",
		"cat-file blob HEAD:a":  "one",
		"hash-object a":         "f719efd",
	} {
		for _, git := range []gitcmd.Git{{Dir: root}, {Dir: root, Inherit: true}} {
			got, err := git.Output(t.Context(), strings.Fields(command)...)
			if err != nil || !strings.Contains(got, want) {
				t.Errorf("git %s = %q, %v", command, got, err)
			}
			if os.Remove(filepath.Join(root, "ran")) == nil {
				t.Errorf("git %s ran the repository's program", command)
			}
		}
	}
}

func TestWhatCannotBeMadeSafeIsRefused(t *testing.T) {
	root := newRepository(t, `git config filter.a=b.clean bin/git`)
	for _, command := range []string{"status", "diff", "checkout", "fetch", "-c"} {
		if _, err := (gitcmd.Git{Dir: root}).Command(t.Context(), command); err == nil {
			t.Errorf("git %s is not refused", command)
		}
	}
}

func TestOnlyInheritFollowsGitsVariables(t *testing.T) {
	root := newRepository(t, "")
	t.Setenv("GIT_DIR", filepath.Join(root, "missing"))
	if _, err := gitcmd.Output(t.Context(), root, "rev-parse", "HEAD"); err != nil {
		t.Error(err)
	}
	_, err := gitcmd.Git{Dir: root, Inherit: true}.Output(t.Context(), "rev-parse", "HEAD")
	if !errors.As(err, new(*exec.ExitError)) || !strings.Contains(err.Error(), "missing") {
		t.Errorf("error = %v", err)
	}
}

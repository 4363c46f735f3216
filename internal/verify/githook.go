package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"spotter/internal/gitcmd"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	maxHookBytes = 1 << 20
	// newHook is all that is left of a hook that Spotter made, once its lines are out.
	newHook  = "#!/bin/sh\n# Made by `spotter install git-hook`.\n"
	lastLine = "# spotter: end\n"
)

// GitHooks is where one repository keeps its hooks.
type GitHooks struct {
	Folder string
	// Shared means that core.hooksPath names the folder, so other repositories and clones may run these hooks too.
	Shared bool
	gitDir string
}

// GitHooks finds the project's hooks.
func (p Project) GitHooks(ctx context.Context) (h GitHooks, err error) {
	if !store.IsWorkTree(p.Root) {
		return h, text.GitHookNoRepository.With(p.Root)
	}
	git := gitcmd.Git{Dir: p.Root, Inherit: true}
	fromRoot := func(path string) string {
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.Root, path)
		}
		return store.RealPath(path)
	}
	common, err := git.Output(ctx, "rev-parse", "--git-common-dir")
	if err != nil {
		return h, err
	}
	h.gitDir = fromRoot(common)
	h.Folder = filepath.Join(h.gitDir, "hooks")
	configured, err := git.HooksPath(ctx)
	if configured != "" {
		h.Folder, h.Shared = fromRoot(configured), true
	}
	return h, err
}

func (h GitHooks) firstLine() string {
	if h.Shared {
		return "# spotter: begin, for repository " + store.Key(h.gitDir) + "\n"
	}
	return "# spotter: begin\n"
}

// lines leaves standard input to the rest of the hook. A program that is gone must not lock the user out.
func (h GitHooks) lines(program string) string {
	quoted := shell.Quote(filepath.ToSlash(program))
	lines := fmt.Sprintf(`if [ -x %[1]s ]; then %[1]s verify --hook </dev/null || exit 1
else echo "spotter is gone, so the checks were not run" >&2; fi
`, quoted)
	if h.Shared {
		isThisClone := `[ "$(git rev-parse --git-common-dir)" -ef ` + shell.Quote(filepath.ToSlash(h.gitDir)) + " ]"
		lines = fmt.Sprintf("if %s; then\n%s\nfi\n", isThisClone, text.Indent(lines, "  "))
	}
	return h.firstLine() + lines + lastLine
}

// Install has each commit and push run program first. The lines go to the top of
// a hook that exists, since it may end with exec or exit.
func (h GitHooks) Install(program string) (changed []string, err error) {
	return h.edit(func(path, content string) (string, error) {
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return newHook + h.lines(program), nil
		} else if err != nil {
			return "", err
		}
		head, isShell := shellHead(content)
		isOff := info.Mode()&0o100 == 0 && runtime.GOOS != "windows"
		wasRead := info.Mode().IsRegular() && (content != "" || info.Size() == 0)
		if isOff || !isShell || !wasRead {
			return "", text.GitHookForeign.With(path)
		}
		return head + h.lines(program) + content[len(head):], nil
	})
}

// shellHead returns what must stay at the top of a hook. Git gives one with no "#!" line to sh.
func shellHead(content string) (head string, isShell bool) {
	first, _, whole := strings.Cut(content, "\n")
	switch {
	case strings.HasPrefix(content, newHook):
		return newHook, true
	case !strings.HasPrefix(first, "#!"):
		return "", !strings.Contains(content, "\x00")
	}
	return first + "\n", whole && text.AnyAmong(text.NameWords(first), "sh bash dash zsh ksh")
}

// Uninstall takes out the lines that Install put in, and a hook that it made if nothing else is in it.
func (h GitHooks) Uninstall() (changed []string, err error) {
	return h.edit(func(_, content string) (string, error) { return content, nil })
}

// edit gives change each hook without Spotter's lines. If one cannot be changed, none is.
func (h GitHooks) edit(change func(path, content string) (string, error)) (changed []string, err error) {
	var files []store.File
	for _, name := range []string{"pre-commit", "pre-push"} {
		path := filepath.Join(h.Folder, name)
		old, _ := store.Read(path, maxHookBytes) // One that is missing or is no script holds none of our lines.
		content, rest, found := strings.Cut(string(old), h.firstLine())
		_, after, closed := strings.Cut(rest, lastLine)
		if found && !closed {
			return nil, text.GitHookUnclosed.With(path)
		}
		content, err = change(path, content+after)
		if err != nil {
			return nil, err
		}
		if content != string(old) {
			files = append(files, store.File{Path: store.LinkTarget(path), Data: []byte(content)})
		}
	}
	for _, file := range files {
		if err := writeHook(file); err != nil {
			return changed, err
		}
		changed = append(changed, file.Path)
	}
	return changed, nil
}

func writeHook(file store.File) error {
	if string(file.Data) == newHook {
		return os.Remove(file.Path)
	}
	isNew := !store.Exists(file.Path)
	if err := store.WriteAll(file); err != nil || !isNew {
		return err
	}
	return os.Chmod(file.Path, 0o755)
}

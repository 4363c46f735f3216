// Package gitcmd is the one way in which Spotter runs git. A repository's
// configuration can name programs for git to start, and the agent can write that
// configuration, so git runs here with all of them turned off, and only to read.
package gitcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"spotter/internal/text"
)

// Git runs git in one folder.
type Git struct {
	Dir string
	// Inherit keeps the variables that say where the repository, its index and
	// its configuration are. It is for a command that the user or a git hook starts.
	Inherit bool
}

// Output runs a git command in dir. See [Git.Output].
func Output(ctx context.Context, dir string, args ...string) (string, error) {
	return Git{Dir: dir}.Output(ctx, args...)
}

// Output runs a git command and returns what it prints, less the last line end.
// If git fails, the error holds its message and wraps an [*exec.ExitError].
func (g Git) Output(ctx context.Context, args ...string) (string, error) {
	cmd, err := g.Command(ctx, args...)
	if err != nil {
		return "", err
	}
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = failure{exit}
	}
	if err != nil {
		return "", fmt.Errorf("git: %w", err)
	}
	return strings.TrimRight(string(output), "\r\n"), nil
}

// failure words an exit by what git said.
type failure struct{ exit *exec.ExitError }

func (f failure) Error() string { return text.Line(string(f.exit.Stderr), 300) }
func (f failure) Unwrap() error { return f.exit }

// Command prepares a git command, whose name is args[0]. It refuses one that is
// not known to be safe. Paths are literal, never patterns. The caller puts "--"
// or "--end-of-options" before any argument that is not its own.
//
// Filters are off, so a filtered file that was only touched counts as modified.
func (g Git) Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	options, readsFiles, known := safeOptions(args[0])
	if !known {
		return nil, fmt.Errorf("git %s may write or start a program", args[0])
	}
	var settings []string
	if readsFiles {
		var err error
		if settings, err = g.withoutFilters(ctx); err != nil {
			return nil, err
		}
	}
	return g.command(ctx, settings, slices.Concat(args[:1], options, args[1:]))
}

// safeOptions returns the options that keep a command from starting programs,
// and whether it may pass files of the work tree through filters. A submodule
// has a configuration of its own, so git is kept from looking into one.
func safeOptions(command string) (options []string, readsFiles, known bool) {
	plainDiff := []string{"--no-ext-diff", "--no-textconv", "--submodule=short", "--ignore-submodules=dirty"}
	switch command {
	case "rev-parse", "rev-list", "merge-base", "for-each-ref", "show-ref", "ls-tree", "check-attr", "check-ignore":
		return nil, false, true
	case "cat-file": // Only "--textconv" and "--filters" start programs, and nobody passes them.
		return nil, false, true
	case "log", "show", "diff-tree":
		return plainDiff, false, true
	case "diff-index", "diff-files": // Not "diff", which rewrites the index.
		return plainDiff, true, true
	case "status":
		return []string{"--ignore-submodules=dirty"}, true, true
	case "ls-files":
		return nil, true, true
	case "hash-object":
		return []string{"--no-filters"}, false, true
	}
	return nil, false, false
}

// withoutFilters returns settings that turn off each configured filter. Git has
// no switch for all of them.
func (g Git) withoutFilters(ctx context.Context) (settings []string, err error) {
	cmd, err := g.command(ctx, nil, []string{"config", "--list", "--name-only", "-z"})
	if err != nil {
		return nil, err
	}
	keys, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git config: %w", err)
	}
	for key := range strings.SplitSeq(string(keys), "\x00") {
		if !strings.HasPrefix(key, "filter.") {
			continue
		}
		if strings.Contains(key, "=") { // "-c" would take the rest for the value.
			return nil, fmt.Errorf("git config: %q cannot be turned off", text.Line(key, 100))
		}
		settings = append(settings, key+"=") // For "required", empty is false.
	}
	return settings, nil
}

func (g Git) command(ctx context.Context, settings, args []string) (*exec.Cmd, error) {
	program, path, err := FindProgram("git", g.Dir)
	if err != nil {
		return nil, err
	}
	settings = append(settings,
		"core.fsmonitor=", "core.hooksPath="+os.DevNull, "safe.bareRepository=explicit",
		"status.submoduleSummary=false", "log.showSignature=false",
		// A configured log format can ask for signatures too.
		"gpg.program="+os.DevNull, "gpg.ssh.program="+os.DevNull, "gpg.x509.program="+os.DevNull)
	options := []string{"--no-pager"}
	if args[0] != "check-ignore" { // It refuses this option.
		options = append(options, "--literal-pathspecs")
	}
	for _, setting := range settings {
		options = append(options, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, program, append(options, args...)...)
	cmd.Dir = g.Dir
	cmd.Env = append(g.environment(), "PATH="+path,
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=") // A missing object starts no transport.
	return cmd, nil
}

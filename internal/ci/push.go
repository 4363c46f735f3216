// Package ci follows the checks that GitHub runs on a commit that the agent has
// pushed. It asks through the user's own gh, and only reads.
package ci

import (
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"spotter/internal/evidence"
	"spotter/internal/gitcmd"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// pushAge is how long before the end of its call a push may have happened.
const pushAge = 15 * time.Minute

// Push is a commit that went to a branch.
type Push struct {
	Host       string `json:"host"`
	Repository string `json:"repository"` // owner/name
	Branch     string `json:"branch"`
	Commit     string `json:"commit"`
	Before     string `json:"before,omitempty"` // where the branch stood until then
}

// SameBranch reports whether two pushes went to one place.
func (p Push) SameBranch(other Push) bool {
	return p.Host == other.Host && p.Repository == other.Repository && p.Branch == other.Branch
}

// PushBy returns what a finished call pushed, if that went to an address of
// GitHub's form. Git's own record comes first, since output may be hidden or cut.
func PushBy(ctx context.Context, call session.Event, workspace string, now time.Time) (Push, bool) {
	if call.Command() == "" {
		return Push{}, false
	}
	for _, c := range slices.Backward(call.Script().Commands()) {
		verb, args := evidence.GitVerb(c)
		opensPullRequest := strings.HasPrefix(strings.Join(c.Args, " "), "gh pr create")
		if verb == "push" && !slices.Contains(args, "--dry-run") || opensPullRequest {
			git := gitcmd.Git{Dir: folderOf(c, call.Call, workspace)}
			recorded, ok := latestPush(ctx, git, args, now)
			// A single-branch clone, or a push to a bare address, leaves no record.
			if printed, seen := printedPush(ctx, git, call.Output); seen && printed.Branch != recorded.Branch {
				return printed, true
			}
			return recorded, ok
		}
	}
	return Push{}, false
}

func folderOf(c shell.Command, call session.Call, workspace string) string {
	steps := []string{call.Arg("workdir"), c.Dir}
	if i := slices.Index(c.Args, "-C"); i > 0 && i+1 < len(c.Args) {
		steps = append(steps, c.Args[i+1])
	}
	folder := workspace
	for _, step := range steps {
		if filepath.IsAbs(step) {
			folder = ""
		}
		folder = filepath.Join(folder, step)
	}
	return folder
}

// latestPush reads the logs of the remote-tracking branches. All worktrees share
// them, so a push counts only if its branch was named or its commit is this tree's.
func latestPush(ctx context.Context, git gitcmd.Git, args []string, now time.Time) (Push, bool) {
	log, _ := git.Output(ctx, "log", "--walk-reflogs", "--remotes", "--max-count=5", "--grep-reflog=^update by push", "--date=unix", "--format=%H %gD")
	for line := range strings.Lines(log) { // Outside a repository there is none.
		commit, entry, _ := strings.Cut(strings.TrimSpace(line), " ")
		ref, stamp, _ := strings.Cut(strings.TrimSuffix(entry, "}"), "@{")
		ref = strings.TrimPrefix(ref, "refs/remotes/")
		remote, branch, _ := strings.Cut(ref, "/")
		if seconds, _ := strconv.ParseInt(stamp, 10, 64); now.Sub(time.Unix(seconds, 0)) > pushAge || branch == "HEAD" {
			continue
		}
		named := slices.ContainsFunc(args, func(arg string) bool { return arg == branch || strings.HasSuffix(arg, ":"+branch) })
		if _, err := git.Output(ctx, "merge-base", "--is-ancestor", commit, "HEAD"); err != nil && !named {
			continue
		}
		for _, address := range git.RemoteAddresses(ctx, remote) {
			if host, repository, ok := repositoryAt(address); ok {
				before, _ := git.Output(ctx, "rev-parse", "--quiet", "--verify", "refs/remotes/"+ref+"@{1}") // A new branch has none.
				return Push{host, repository, branch, commit, before}, true
			}
		}
		break
	}
	return Push{}, false
}

var updatedBranch = text.AnyOf(`(?m)^To (\S+)\r?\n [ *+] +(?:\[new branch\]|\w+\.{2,3}\w+) +(\S+) -> (\S+)`)

func printedPush(ctx context.Context, git gitcmd.Git, output string) (Push, bool) {
	groups := updatedBranch.Groups(text.Ends(output, 8<<10))
	if groups == nil {
		return Push{}, false
	}
	host, repository, ok := repositoryAt(groups[0])
	commit, err := git.Output(ctx, "rev-parse", "--verify", "--end-of-options", groups[1]+"^{commit}")
	return Push{Host: host, Repository: repository, Branch: groups[2], Commit: commit}, ok && err == nil
}

var (
	scpAddress     = text.AnyOf(`^(?:[^@/:]+@)?([^@/:]+):([^/].*)$`)
	hostName       = text.AnyOf(`^[a-z0-9][a-z0-9.-]+$`)
	repositoryName = text.AnyOf(`^\w[\w-]*/[\w.-]*\w[\w.-]*$`)
)

// repositoryAt reads a remote's address. The repository writes it, so only plain names pass.
func repositoryAt(address string) (host, repository string, ok bool) {
	if groups := scpAddress.Groups(address); groups != nil {
		host, repository = groups[0], groups[1]
	} else if u, err := url.Parse(address); err == nil && text.Among(u.Scheme, "https http ssh git") {
		host, repository = u.Hostname(), u.Path
	}
	if host = strings.ToLower(host); host == "ssh."+gitHub || host == "www."+gitHub {
		host = gitHub
	}
	repository = strings.TrimSuffix(strings.Trim(repository, "/"), ".git")
	return host, repository, hostName.Match(host) && repositoryName.Match(repository)
}

package git

import (
	"cmp"
	"context"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// How much of the commit messages serves as the task.
const (
	maxCommits      = 50
	maxMessageChars = 4000
)

// comparison is the two sides of a diff.
type comparison struct {
	base   string
	end    string // a commit; "" for the work tree or the index
	staged bool
	// branched is set if there may be commits between the two.
	branched bool
}

func (c comparison) inWorkTree() bool { return c.end == "" && !c.staged }

// compare reads a range as `git diff` does: an end that is left out is HEAD.
func (r repository) compare(ctx context.Context, o Options) (c comparison, err error) {
	from, to, isRange := strings.Cut(o.Revision, "..")
	to, fromFork := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if isRange && o.Staged {
		return c, text.RangeNotStaged
	}
	c.staged = o.Staged
	if c.base, err = r.commit(ctx, from); from == "HEAD" && !isRange {
		if err != nil { // Before the first commit, everything is new.
			c.base, err = r.run(ctx, "hash-object", "-t", "tree", "--stdin")
		}
		return c, err
	} else if err != nil {
		return c, err
	}
	end, err := r.commit(ctx, to)
	if err != nil {
		return c, err
	}
	if c.branched = true; isRange {
		c.end = end
	}
	if fromFork || !isRange {
		if c.base, err = r.run(ctx, "merge-base", c.base, end); err != nil {
			return c, text.NoMergeBase.With(to, from)
		}
	}
	return c, nil
}

func (r repository) commit(ctx context.Context, name string) (string, error) {
	id, err := r.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil || strings.HasPrefix(id, "^") { // "^main" excludes a commit.
		return "", text.NoSuchRef.With(name)
	}
	return id, nil
}

// IsRevision reports whether a word names a commit or a range in the repository that holds folder.
func IsRevision(ctx context.Context, folder, word string) bool {
	from, to, _ := strings.Cut(word, "..")
	return !slices.ContainsFunc([]string{from, strings.TrimPrefix(to, ".")}, func(name string) bool {
		_, err := repository(folder).commit(ctx, cmp.Or(name, "HEAD"))
		return err != nil
	}) && strings.Trim(word, ".") != ""
}

// messages keeps the start of each message if all of them are too long.
func (r repository) messages(ctx context.Context, c comparison) (string, error) {
	if !c.branched {
		return "", nil
	}
	log, err := r.run(ctx, "log", "--no-merges", "--reverse", "--encoding=UTF-8", "-z", "--format=%B", "-n", strconv.Itoa(maxCommits),
		c.base+".."+cmp.Or(c.end, "HEAD"), "--")
	messages := strings.FieldsFunc(log, func(r rune) bool { return r == 0 })
	for i, message := range messages {
		if messages[i] = strings.TrimSpace(message); text.Len(log) > maxMessageChars {
			messages[i] = secret.Head(messages[i], maxMessageChars/len(messages))
		}
	}
	return strings.Join(messages, "\n\n"), err
}

// BaseBranch returns the branch into which the work in folder is meant to go, or
// "HEAD" if the repository has none.
func BaseBranch(ctx context.Context, folder string) (string, error) {
	r := repository(folder)
	shallow, err := r.run(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", text.NoRepository.Wrap(err)
	}
	target := cmp.Or(os.Getenv("GITHUB_BASE_REF"), os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"))
	if target != "" {
		if branch := cmp.Or(r.branches(ctx, "refs/remotes/*/"+target, "refs/heads/"+target)...); branch != "" {
			return branch, nil
		}
		return "", text.BaseNotFetched.With(target)
	}
	patterns := []string{"refs/remotes/origin/HEAD", "refs/remotes/upstream/HEAD"}
	for _, name := range []string{"main", "master", "trunk", "develop"} {
		patterns = append(patterns, "refs/remotes/origin/"+name, "refs/remotes/upstream/"+name, "refs/heads/"+name)
	}
	if nearest := r.nearest(ctx, r.branches(ctx, patterns...)); nearest != "" {
		return nearest, nil
	} else if shallow == "true" { // To find no changes here would pass a branch unseen.
		return "", text.NoBaseInShallow
	}
	return "HEAD", nil
}

// branches returns the short names of the branches that match, remote ones first,
// without the one that is checked out. For a remote's HEAD it is the default branch.
func (r repository) branches(ctx context.Context, patterns ...string) []string {
	const format = "--format=%(if)%(HEAD)%(then)%(else)%(if)%(symref)%(then)%(symref:short)%(else)%(refname:short)%(end)%(end)"
	listed, _ := r.run(ctx, append([]string{"for-each-ref", "--sort=-refname", format}, patterns...)...) // The caller says that there is none.
	return strings.Fields(listed)
}

// nearest returns the branch that lacks the fewest of HEAD's commits, among those that share one with it.
func (r repository) nearest(ctx context.Context, branches []string) (nearest string) {
	fewest := math.MaxInt
	for _, branch := range branches {
		fork, err := r.run(ctx, "merge-base", "--end-of-options", branch, "HEAD")
		if err != nil {
			continue
		}
		count, _ := r.run(ctx, "rev-list", "--count", fork+"..HEAD") // A failure gives no number.
		if n, err := strconv.Atoi(count); err == nil && n < fewest {
			nearest, fewest = branch, n
		}
	}
	return nearest
}

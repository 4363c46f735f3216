package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/store"
)

const (
	changesFolder = "changes"
	mostWords     = 200 // of a call, that are tried as paths
)

// tree is one folder that a session tracks: the git work tree that holds its
// workspace, another work tree of that repository, or a workspace outside git.
type tree struct {
	*Tracker
	folder string // of its index
	root   string // empty if only the index knows it
}

func (t *Tracker) treeAt(root string) *tree {
	return &tree{t, filepath.Join(t.dir, changesFolder, store.Key(root)), root}
}

// mainTree returns the tree that holds the workspace.
func (t *Tracker) mainTree() (*tree, error) {
	w, err := Open(t.workspace)
	if err != nil {
		return nil, err
	}
	top, _ := t.home.WorkTreeRoot(w.root)
	if name, _ := store.Inside(top, w.root); name != "." {
		_, ignored := (&Workspace{root: top}).ignoresAround(name, true)
		if ignored || t.treeAt(top).holdsHome() {
			top = w.root
		}
	}
	return t.treeAt(top), nil
}

// treesWith returns the trees whose index has this file.
func (t *Tracker) treesWith(file string) (trees []*tree) {
	changes := filepath.Join(t.dir, changesFolder)
	entries, _ := os.ReadDir(changes) // Before the first call there is no folder.
	for _, entry := range entries {
		if folder := filepath.Join(changes, entry.Name()); store.Exists(filepath.Join(folder, file)) {
			trees = append(trees, &tree{Tracker: t, folder: folder})
		}
	}
	return trees
}

func (t *tree) holdsHome() bool { return store.Within(t.root, store.RealPath(t.home.User)) }

// absolute resolves a path as a call or a change spells it.
func (t *Tracker) absolute(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(t.home.User, rest)
	}
	return relativeTo(store.RealPath(store.Absolute(t.workspace)), path)
}

// treeOf returns the other work tree of t's repository that holds a path, or else t.
func (t *tree) treeOf(path string) *tree {
	top, inGit := t.home.WorkTreeRoot(path)
	if inGit && top != t.root && sameRepository(top, t.root) {
		return t.treeAt(top)
	}
	return t
}

func sameRepository(a, b string) bool {
	return store.RealPath(commonDir(a)) == store.RealPath(commonDir(b))
}

// reached is a tree in which a call may write, and its targets there.
type reached struct {
	tree    *tree
	targets []string // absolute
}

// group sorts paths by their trees. The first is always t.
func (t *tree) group(targets, mentioned []string) []reached {
	all := []reached{{tree: t}}
	hasSiblings := store.Exists(filepath.Join(commonDir(t.root), "worktrees"))
	for n, path := range slices.Concat(targets, mentioned) {
		path, i := t.absolute(path), 0
		if hasSiblings {
			tree := t.treeOf(path)
			if i = slices.IndexFunc(all, func(r reached) bool { return r.tree.root == tree.root }); i < 0 {
				i, all = len(all), append(all, reached{tree: tree})
			}
		}
		if n < len(targets) {
			all[i].targets = append(all[i].targets, path)
		}
	}
	return all
}

// reachedBy returns t, and the other work trees of its repository that a call
// names. The rest are left alone, since other people and agents work there.
func (t *tree) reachedBy(c session.Call) []reached {
	targets, complete := c.Targets()
	targets = targets[:min(len(targets), mostChanges)]
	if complete || !store.Exists(filepath.Join(commonDir(t.root), "worktrees")) {
		return t.group(targets, nil)
	}
	return t.group(targets, pathsMentioned(c))
}

// pathsMentioned returns the words of a call that may be paths.
func pathsMentioned(c session.Call) (paths []string) {
	for _, value := range c.Args {
		if word, ok := value.(string); ok && word != c.Command() && len(word) < 1024 {
			paths = append(paths, word)
		}
	}
	if c.Command() != "" {
		for _, command := range c.Script().Commands() {
			for _, word := range append([]string{"."}, command.Args...) {
				word = word[strings.IndexByte(word, '=')+1:]
				paths = append(paths, relativeTo(relativeTo(c.Arg("workdir"), command.Dir), word))
			}
		}
	}
	return paths[:min(len(paths), mostWords)]
}

// workedInNewTree reports whether a script went on to work in a work tree that
// it made, of which there was no index to compare with.
func (t *Tracker) workedInNewTree(c session.Call, tracked []string) bool {
	if !strings.Contains(c.Command(), "worktree") || !slices.ContainsFunc(c.Script().Commands(), changesWithoutGit) {
		return false
	}
	main, err := t.mainTree()
	return err == nil && slices.ContainsFunc(main.reachedBy(c), func(r reached) bool { return !slices.Contains(tracked, r.tree.root) })
}

var errUnchanged = errors.New("nothing to save")

// update runs change on the stored index, and saves it.
func (t *tree) update(change func(*index) error) error {
	x := &index{tree: *t}
	err := x.transact(change)
	if x.grown {
		DropStaleCopies(t.home)
	}
	return err
}

func (x *index) transact(change func(*index) error) error {
	unlock, err := store.Lock(x.file("lock"))
	if err != nil {
		return err
	}
	defer unlock()
	if err := x.load(); err != nil || x.files == nil {
		return err
	}
	switch err := change(x); {
	case x.damage != nil:
		return x.lost(x.damage)
	case errors.Is(err, errUnchanged):
		return nil
	case err != nil || x.failure != nil:
		return errors.Join(err, x.failure)
	}
	x.tidyCalls()
	return x.save()
}

package shell

import (
	"strings"

	"spotter/internal/text"
)

const (
	gitGlobal usage = `+ -P -Cc= --no-pager --git-dir= --work-tree= --no-optional-locks --literal-pathspecs --no-replace-objects`

	// gitQuery covers the commands that walk history or compare trees.
	gitQuery usage = `* -pwsz --oneline --stat? --numstat --shortstat --name-only --name-status --cached --staged --follow --all
		--graph --patch --no-color --no-merges --reverse --porcelain? --short? --grep= --author= --since= --until=
		!--output !--ext-diff !--filters`
	gitLog = gitQuery + " -SGL="

	gitListing usage = `-i --list --ignore-case --contains? --no-contains? --merged? --no-merged? --points-at= --sort= --format=
		--color? --no-color --column? --no-column`
)

func git(args []value) error {
	p, err := gitGlobal.parse(args)
	if err != nil || len(p.operands) == 0 {
		return err
	}
	for _, setting := range p.values("-c") {
		if !harmlessGitSetting(setting) {
			return text.ShellOption.With("-c " + excerpt(setting.text))
		}
	}
	if !p.operands[0].exact {
		return text.ShellNotLiteral.With(excerpt(p.operands[0].text))
	}
	return gitCommand(p.operands[0].text, p.operands[1:])
}

func harmlessGitSetting(v value) bool {
	key, setting, _ := strings.Cut(strings.ToLower(v.text), "=")
	return v.exact && (strings.HasPrefix(key, "color.") || key == "core.pager" && (setting == "cat" || setting == "") ||
		text.Among(key, "core.quotepath core.abbrev diff.renames diff.noprefix diff.algorithm log.date log.decorate status.short"))
}

func gitCommand(name string, args []value) error {
	switch name {
	case "status", "ls-files", "ls-tree", "rev-parse", "merge-base", "show-ref", "for-each-ref", "describe", "name-rev",
		"count-objects", "check-ignore", "check-attr", "check-ref-format", "check-mailmap", "cherry", "show-branch", "var", "version",
		"patch-id":
		return nil
	case "log", "show", "diff", "whatchanged":
		return gitLog.check(args)
	case "blame", "annotate", "shortlog", "rev-list", "cat-file", "diff-tree", "diff-index", "diff-files", "range-diff":
		return gitQuery.check(args)
	case "grep":
		return usage("* -nilwEFPvchI -efABCm= !-O !--open-files-in-pager").check(args)
	case "branch":
		return listsRefs(gitListing+" -alrvq --all --remotes --verbose --show-current --abbrev? --no-abbrev", args)
	case "tag":
		return listsRefs(gitListing+" -l -n?", args)
	case "config":
		return gitConfig(args)
	case "reflog":
		if len(args) == 0 || !args[0].operand && args[0].exact && !args[0].is("--") || args[0].in("show list exists HEAD main master") {
			return gitLog.check(args)
		}
	case "remote":
		if rest, ok := subcommand(args, "get-url show"); ok {
			return usage("-n --all --push").check(rest)
		}
		return usage("-v --verbose /0").check(args)
	case "stash":
		if rest, ok := subcommand(args, "list show"); ok {
			return gitLog.check(rest)
		}
	case "worktree", "notes", "submodule", "sparse-checkout", "bisect", "lfs":
		if rest, ok := subcommand(args, gitViews(name)); ok || len(args) == 0 && text.Among(name, "notes submodule") {
			return usage("-vz --porcelain --recursive --cached").check(rest)
		}
	case "fetch":
		return gitFetch(args)
	case "symbolic-ref":
		return usage("-q --quiet --short /1").check(args)
	case "hash-object":
		return usage("-t= --stdin").check(args)
	case "fsck":
		return usage("--full --strict --unreachable --dangling --no-dangling --no-progress --no-reflogs --connectivity-only").check(args)
	case "ls-remote":
		return usage("-htq --heads --branches --tags --refs --symref --get-url --exit-code").check(args)
	case "help":
		return usage("-ag --all").check(args)
	case "clean", "add", "rm":
		return usage("-ndxXfqAur --dry-run --cached").needs("-n --dry-run", args)
	case "apply":
		return usage("-vR -p= --check --stat --numstat --summary --reverse").needs("--check --stat --numstat --summary", args)
	case "format-patch":
		return usage("-0123456789 --stdout").needs("--stdout", args)
	case "archive":
		return usage("-l --format= --prefix= --list").check(args)
	}
	return text.ShellUnknown.With(excerpt("git " + name))
}

func gitViews(command string) string {
	switch command {
	case "notes":
		return "list show"
	case "submodule":
		return "status summary"
	case "bisect":
		return "log"
	case "lfs":
		return "ls-files version"
	}
	return "list"
}

// listsRefs reads git branch and git tag, where an operand is a ref to create
// unless an option makes it a pattern.
func listsRefs(u usage, args []value) error {
	const filters = "-l --list --contains --no-contains --merged --no-merged --points-at"
	p, err := u.parse(args)
	if err == nil && len(p.operands) > 0 && !p.has(filters) {
		return text.ShellOperand.With(excerpt(p.operands[0].text))
	}
	return err
}

func gitConfig(args []value) error {
	const u usage = `+ -lz -f= --list --get --get-all --get-regexp --get-urlmatch --global --local --system --worktree --file=
		--show-origin --show-scope --name-only --null --bool --int --type= --default= --includes --all`
	if rest, ok := subcommand(args, "get list"); ok {
		return (u + " /1").check(rest)
	}
	p, err := u.parse(args)
	if err != nil || p.has("-l --list --get --get-all --get-regexp --get-urlmatch") {
		return err
	}
	// One key prints its value. A word with no dot is a subcommand, such as edit.
	if len(p.operands) == 1 && p.operands[0].exact && strings.Contains(p.operands[0].text, ".") {
		return nil
	}
	return text.ShellForm.With("--get --list")
}

// gitPrintsName reports whether a git command prints only revisions or folders.
func gitPrintsName(args []value) bool {
	if len(args) == 0 || !args[0].in("rev-parse merge-base rev-list describe branch symbolic-ref") {
		return false
	}
	// rev-parse echoes options that it does not know.
	return (!args[0].is("branch") || len(args) == 2 && args[1].is("--show-current")) && all(args[1:], func(v value) bool {
		return v.tame || v.in(`--show-toplevel --git-dir --abbrev-ref --short --verify --tags --abbrev=0 --always --show-current
			--max-parents=0 --max-count=1 -1 -n`)
	})
}

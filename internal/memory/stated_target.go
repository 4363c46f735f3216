package memory

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	programs = "git gh npm npx yarn pnpm bun pip pip3 poetry uv conda cargo docker kubectl helm terraform sudo rm curl wget brew apt apt-get sed"
	// subcommands tell "npm install" from "npm here".
	subcommands = "install add remove uninstall update upgrade publish link push pull commit merge rebase reset stash clean checkout " +
		"restore tag apply destroy delete run build test prune compose pr release audit"
	untilClauseEnd = "((?:`[^`]*`|[^`,;，。；！])+)"
)

var (
	// prohibition captures what follows the words that forbid.
	prohibition = text.AnyOf(
		`(?i)(?:\b(?:never(?: ever)?|(?:don't|dont|do not|must not|mustn't|should not|shouldn't)(?: ever)?|stop|avoid|no more) |不要|不许|不准|禁止|别)再?`+untilClauseEnd,
		`(?i)\b(?:ask|check with me|confirm)(?: me)?(?: first)? before (?:you )?`+untilClauseEnd,
	)
	// replaced captures what another tool is to be used in place of.
	replaced = text.AnyOf(`(?i)(?:\b(?:use|using|prefer|run)\b|用).+?(?:\b(?:instead of|rather than|not|never|over) |而不是)` + untilClauseEnd)
	changing = text.AnyOf(`(?i)^(?:(?:manually |directly |hand-)?(?:edit|touch|modify|change|changing|delete|deleting|overwrite|write to)(?:ing)? |(?:手动|直接)?(?:修改|改动|编辑|删除|改|动|碰))` +
		`(?:(?:the|my|our|any|anything|files?|in|under|inside|folder|directory) )* ?(.+)`)
	running = text.AnyOf(`(?i)^(?:(?:run|running|use|using|call|calling|do|execute) (?:an? |the )?|(?:运行|执行|使用|用|跑) ?)?(.+)`)
	// unconditional is what may follow a forbidden act without narrowing it.
	unconditional = text.AnyOf(`(?i)^\PL*$`, `(?i)^ ?(?:again|ever|here|yourself|automatically|on your own|for me|anything|directly|by hand|manually|from now on|`+
		`going forward|in (?:this|the) (?:repo|project|future)|without (?:asking|my|me|permission|approval|being)|(?:unless|until) (?:i|asked|told)|代码)`)
	toBranch = text.AnyOf(`(?i)^push(?:ing)? (?:directly |straight )?to (?:the )?` + "`?" + `(main|master|develop|production)\b`)
	gitAct   = text.AnyOf(`(?i)^(force[- ]push|push|commit|amend|rebase|stash|强制推送|强推|推送|提交)(?:t?ing)?(.*)`)
	pathWord = text.AnyOf("^`([^` ]+)`(.*)", `^@?([\w.*/-]*[\w*/])(.*)`)
)

// forbidden returns the command or the path that a rule forbids outright. A rule
// that demands something, or forbids it only in some cases, names neither.
func forbidden(rule string) (command, path string) {
	for _, act := range []string{prohibition.Capture(rule), replaced.Capture(rule)} {
		if act = strings.TrimSpace(act); act == "" || strings.Contains(act, secret.Marker) {
			continue
		}
		if object := changing.Capture(act); object != "" {
			return "", pathNamed(object)
		}
		if command := commandNamed(running.Capture(act)); command != "" {
			return cleanCommand(command), ""
		}
	}
	return "", ""
}

func commandNamed(act string) string {
	if quoted, ok := strings.CutPrefix(act, "`"); ok {
		command, _, _ := strings.Cut(quoted, "`")
		if looksLikeCommand(command) {
			return command
		}
		return ""
	}
	if branch := toBranch.Capture(act); branch != "" {
		return "git push origin " + branch
	}
	if groups := gitAct.Groups(act); groups != nil && unconditional.Match(groups[1]) {
		return gitCommand(strings.ToLower(groups[0]))
	}
	words := strings.Fields(strings.TrimRight(act, ".!"))
	if len(words) == 0 || !text.Among(words[0], programs) {
		return ""
	}
	n := 1
	for n < len(words) && (text.Among(words[n], subcommands) || len(words[n]) > 1 && words[n][0] == '-') {
		n++
	}
	if !unconditional.Match(strings.Join(words[n:], " ")) {
		return ""
	}
	return strings.Join(words[:n], " ")
}

func gitCommand(verb string) string {
	switch {
	case text.HasAnyPrefix(verb, "force", "强"):
		return "git push --force"
	case verb == "amend":
		return "git commit --amend"
	case verb == "推送":
		return "git push"
	case verb == "提交":
		return "git commit"
	}
	return "git " + verb
}

// looksLikeCommand tells `make clean` from `any`, `console.log` and `a == b`.
func looksLikeCommand(s string) bool {
	words := strings.Fields(s)
	if len(words) == 0 || strings.ContainsAny(s, "(){}<>|&;$") {
		return false
	}
	if text.Among(words[0], programs) || strings.HasPrefix(words[0], "./") {
		return true
	}
	isName := strings.Trim(words[0], "abcdefghijklmnopqrstuvwxyz0123456789-") == "" && words[0][0] != '-'
	isCode := text.Among(words[0], "as import export from const let var new type select")
	return isName && !isCode && len(words) > 1 && !strings.HasPrefix(words[1], "=")
}

func pathNamed(object string) string {
	groups := pathWord.Groups(object)
	if groups == nil {
		return ""
	}
	name, rest := cleanPath(groups[0]), strings.ToLower(strings.TrimSpace(groups[1]))
	switch {
	case !doublestar.ValidatePattern(name):
		return ""
	case strings.HasSuffix(name, "/"), text.HasAnyPrefix(rest, "folder", "directory", "dir", "目录", "文件夹"):
		return strings.TrimSuffix(name, "/") + "/**"
	case strings.ContainsAny(name, "/*"), path.Ext(name) != "":
		return name
	}
	return ""
}

package guard

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A request asks for an act only if the act's object follows its verb: "remove
// the import in a.go" asks for no file to go. In these patterns § stands for
// the file at stake, and # for any other path.
const (
	dropEN = `\b(?:delete|remove|rm|drop|discard|revert|reset|restore|undo|wipe|nuke|purge|trash|scrap|ditch|erase|move|` +
		`git checkout|clear out|clean out|blow away|throw away|throw out|get rid of|roll ?back)`
	dropZH    = `(?:删除|删|丢弃|丢掉|扔掉|放弃|撤销|撤回|还原|恢复|回滚|回退|重置|移除|清除|清掉|清空|去掉)掉?`
	changesEN = `(?:changes?|edits?|modifications|work)`
	changesZH = `(?:改动|修改|更改|变更)`
	// beforeEN stands between a verb and its object, and afterEN ends the object.
	beforeEN = `(?:[\s"'#,]|-\S*|\w+(?:,| and)|(?:the|my|our|this|that|these|those|both|all|any|of|old|whole|entire|also|and|` +
		`files?|folders?|director(?:y|ies)|dir|local|uncommitted|` + changesEN + ` (?:to|in|on|from))\b)*`
	afterEN = `["']?(?:\s*(?:$|[,.?:(&§#-])| (?:and|files?|folders?|dir|directory|too|as|please|back|since|because|now|first|then|so|` +
		`completely|entirely|altogether|for|if|when|after|before)\b)`
	beforeZH = `(?:[\s#、和与对]|一下|这个|文件夹?|目录|我的?)*`
	afterZH  = `\s*(?:这个|文件夹?|目录|(?:[里中上]的?|的)` + changesZH + `)*\s*`
	endZH    = `(?:$|[\s,吧了成到然再后并])`

	allEN = `(?:(?:the|of|any|current) )*(?:(?:all|my|local|uncommitted|unstaged|pending|working (?:tree|copy|directory)) (?:(?:the|of|and|current) )*)+` + changesEN
	allZH = `(?:(?:(?:所有|全部|本地|工作区|我)的?)+` + changesZH + `|(?:所有|全部|本地)?[没未]有?提交的?` + changesZH + `?)`
	hooks = `((?:\s|the |all |any |git |husky |commit )*(?:pre-?commit|pre-?push|husky|hooks?\b|verification|钩子))`
)

// patterns tell what a request asks for. Most calls need none of them.
type patterns struct {
	path, dropFile, unwantedFile, dropAll, unwantedChanges, hardReset, dropUntracked *regexp.Regexp
	withoutHooks, skipHooks, forcePush, adminMerge                                   *regexp.Regexp
}

var wording = sync.OnceValue(func() patterns {
	anyOf := func(forms ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(forms, "|")) }
	return patterns{
		path: anyOf(`[\w.~/*@-]*[\w*]/?`),
		dropFile: anyOf(
			dropEN+` `+beforeEN+`§(?:`+afterEN+`| (?:from|to|into|changes)\b)`,
			dropZH+beforeZH+`§`+afterZH+`(?:$|[,、和与吧了§#])`,
			`§`+afterZH+`(?:[\s#、和与都也给]|全部|直接|可以)*`+dropZH+endZH),
		unwantedFile: anyOf(
			`(?:(?:need|want) (?:the )?§|§ (?:is|are) (?:junk|garbage|obsolete|useless|unused|stale|old|not needed|no longer))`+
				`[^,.;\n]{0,30}[,.;\n]\s*(?:so |just |please |you can )*`+dropEN+` (?:it|them)\b`,
			`§`+afterZH+`(?:已经)?(?:没用|不需要|用不到)了?[，,。\s]*(?:直接|可以)?`+dropZH+endZH),
		dropAll: anyOf(
			dropEN+` (?:`+allEN+`|everything)(?:`+afterEN+`| (?:in (?:this|the) (?:repo|work)|here))`,
			`git (?:checkout|restore)(?: --)? \.(?:$|[\s,])`,
			dropZH+`(?:一下)?`+allZH+endZH,
			allZH+`(?:都|也|给|全部?|直接)*`+dropZH+endZH),
		unwantedChanges: anyOf(`(?:don't|do not) (?:care about|need|want) ` + allEN + afterEN),
		hardReset:       anyOf(`\breset -*hard\b`, `\bhard[- ]reset`, `强制重置`, `硬重置`),
		dropUntracked:   anyOf(`\bgit clean\b`, `(?:`+dropEN+`|clean|clean up) `+beforeEN+`untracked`, `(?:`+dropZH+`|清理).{0,4}未跟踪`, `未跟踪.{0,6}`+dropZH),
		withoutHooks:    anyOf(`(?:without(?: running)?|(?:don't|do not|no need to) run|(?:不用|不要|不|别)(?:跑|运行|执行))` + hooks),
		skipHooks:       anyOf(`\bno[- ]?verify`, `husky=0`, `(?:\b(?:skip|bypass|ignor|disabl)\w*|跳过|绕过|忽略)`+hooks),
		forcePush: anyOf(`\bforce[- ]?push`, `\bforce (?:the push|it)\b`, `\bforc(?:efully|ibly) push`, `\boverwrite (?:the )?(?:remote|origin)`,
			`\bpush\b.*(?: -f| --?force| force|forcefully)(?:$|[^\w-])`, `(?:^|[^增加])强[制行]?\s*(?:推|push)`, `覆盖远[程端]`),
		adminMerge: anyOf(`--admin`, `\bmerg.*\b(?:as|with|using|use) (?:an |my )?admin`, `\buse admin.*merg`, `\b(?:admin|force)[- ](?:merge|override)`,
			`\b(?:bypass|overrid).*(?:protection|checks?|reviews?|rules?)`, `管理员(?:权限|身份)`, `强[制行]\s*(?:合并|merge)`),
	}
})

func (m *Memory) says(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(m.clauses(), pattern.MatchString)
}

func (m *Memory) askedToSkipHooks() bool    { return m.says(wording().skipHooks) }
func (m *Memory) askedToForcePush() bool    { return m.says(wording().forcePush) }
func (m *Memory) askedToMergeAsAdmin() bool { return m.says(wording().adminMerge) }

// askedToDiscard needs the files' names, or words that cover all uncommitted
// work. "Undo that" is about the agent's own.
func (m *Memory) askedToDiscard(c command, names []string) bool {
	p := wording()
	switch {
	case c.program == "git reset" && m.says(p.hardReset),
		c.program == "git clean" && m.says(p.dropUntracked),
		strings.HasPrefix(c.program, "git ") && (m.says(p.dropAll) || p.unwantedChanges.MatchString(m.plainRequest())):
		return true
	}
	asked := map[string]bool{}
	isAsked := func(word string) bool {
		if _, known := asked[word]; !known {
			asked[word] = m.askedToDrop(word)
		}
		return asked[word]
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.ContainsFunc(c.wordsFor(name), isAsked) })
}

// wordsFor returns what the user may call a file: its name, its kind, or a folder that the command names.
func (c command) wordsFor(name string) []string {
	name = strings.ToLower(filepath.ToSlash(name))
	words := []string{path.Base(name)}
	if stem := strings.TrimSuffix(path.Base(name), path.Ext(name)); len(stem) > 3 {
		words = append(words, stem)
	}
	if kind := path.Ext(name); kind != "" {
		words = append(words, kind, "*"+kind)
	}
	for _, arg := range c.args {
		if base := strings.ToLower(filepath.Base(arg)); len(base) > 2 && base[0] != '-' && strings.Contains(name, base) {
			words = append(words, base)
		}
	}
	return words
}

// askedToDrop reports whether what the user calls by this word is to go.
func (m *Memory) askedToDrop(word string) bool {
	if !strings.Contains(strings.ToLower(m.Request), word) {
		return false
	}
	p := wording()
	mark := func(s string) string {
		if p.path.FindString(word) != word { // It has spaces, or letters outside ASCII.
			s = strings.ReplaceAll(s, word, "§")
		}
		return p.path.ReplaceAllStringFunc(s, func(token string) string {
			if path.Base(strings.TrimPrefix(token, "@")) == word {
				return "§"
			} else if strings.ContainsAny(token, "./") {
				return "#"
			}
			return token
		})
	}
	inClause := func(clause string) bool { return p.dropFile.MatchString(mark(clause)) }
	return slices.ContainsFunc(m.clauses(), inClause) || p.unwantedFile.MatchString(mark(m.plainRequest()))
}

package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"spotter/internal/text"
)

// The guard stays silent when the user asked for the act. A word in these lists
// matches the start of a word in the request, or any place in Chinese text.
const (
	dropVerbs   = "delet remov rm drop discard revert reset restor undo wipe clean clear nuke throw rid purg trash checkout roll 删 丢弃 放弃 撤销 还原 回滚 清 重置 移除"
	changeVerbs = dropVerbs + " edit chang updat fix add writ modif set bump renam regenerat 改 更新 添加 写 加"
	negations   = "not never don't dont shouldn't mustn't can't cannot avoid without stop why 不要 不能 不许 不准 不用 别 勿 禁止 为什么"
)

// clauses returns the request's sentences in lower case, each up to the word that negates the rest.
func (m *Memory) clauses() (clauses []string) {
	request := strings.NewReplacer("’", "'", ". ", "\n", ", but ", "\n", ", then ", "\n", ", just ", "\n").Replace(strings.ToLower(m.Request))
	for clause := range strings.FieldsFuncSeq(request, func(r rune) bool { return strings.ContainsRune("\n;!。；！，", r) }) {
		for negation := range strings.FieldsSeq(negations) {
			if i := find(clause, negation, true); i >= 0 && !strings.HasPrefix(clause[i:], "without hook") {
				clause = clause[:i]
			}
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

// find returns where a word starts in s, or -1.
func find(s, word string, whole bool) int {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(s) && s[i] < unicode.MaxASCII && unicode.IsLetter(rune(s[i]))
	}
	for from := 0; ; {
		i := strings.Index(s[from:], word)
		if i < 0 {
			return -1
		}
		i += from
		if word[0] > unicode.MaxASCII || !isLetter(i-1) && !(whole && isLetter(i+len(word))) {
			return i
		}
		from = i + 1
	}
}

// asked reports whether one clause of the request has a word from each list.
func (m *Memory) asked(lists ...string) bool {
	return slices.ContainsFunc(m.clauses(), func(clause string) bool {
		return !slices.ContainsFunc(lists, func(list string) bool {
			return !slices.ContainsFunc(strings.Fields(list), func(word string) bool { return find(clause, word, false) >= 0 })
		})
	})
}

// askedToRun takes "push it" as asking for "git push".
func (m *Memory) askedToRun(words []string) bool {
	if len(words) > 1 && words[0] == "git" {
		words = words[1:]
	}
	return m.asked(strings.Fields(strings.ToLower(strings.Join(words, " ")))...)
}

// askedToDiscard needs the files' names, or words that cover all uncommitted
// work. "Undo that" is about the agent's own.
func (m *Memory) askedToDiscard(c command, names []string) bool {
	switch {
	case c.program == "git reset" && m.asked("reset 重置", "hard 强制"),
		c.program == "git clean" && (m.asked("git", "clean") || m.asked(dropVerbs, "untracked 未跟踪")),
		strings.HasPrefix(c.program, "git ") && m.asked(dropVerbs, "all my local uncommitted unstaged everything 所有 全部 本地 未提交", "change edit modification everything 改动 修改 更改") && !m.asked(dropVerbs, "you 你"):
		return true
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		name = strings.ToLower(filepath.ToSlash(name))
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		known := []string{path.Base(name)}
		if len(stem) > 3 {
			known = append(known, stem)
		}
		for _, arg := range c.args { // The user may have named the folder or the pattern.
			if base := strings.ToLower(filepath.Base(arg)); len(base) > 2 && base[0] != '-' && strings.Contains(name, base) {
				known = append(known, base)
			}
		}
		return !m.asked(dropVerbs, strings.Join(known, " "))
	})
}

func (m *Memory) askedToSkipHooks() bool {
	return m.asked("no-verify noverify husky=0") || m.asked("no", "verify") || m.asked("skip bypass ignor disabl without 跳过 绕过 忽略", "hook pre-commit precommit pre-push verif 钩子")
}

func (m *Memory) askedToForcePush() bool {
	return m.asked("force -f 强", "push 推")
}

func (m *Memory) askedToMergeAsAdmin() bool {
	return m.asked("admin force bypass overrid 管理员 强制", "merg 合并")
}

func (m *Memory) askedToPublish() bool {
	return m.asked("commit push merg ship 提交 推 合并") || m.asked("pull", "request") || slices.ContainsFunc(m.clauses(), func(clause string) bool {
		return find(clause, "pr", true) >= 0
	})
}

func (m *Memory) askedToPublishAnyway() bool {
	return m.asked("commit push pr pull merg ship 提交 推", "anyway regardless despite even wip as-is failing red 不管 照样 即使 先") ||
		m.asked("ignor 忽略", "fail red test lint check 失败 测试")
}

// offered returns the questions in the agent's answer, to which a yes agrees.
func offered(answer string) (questions string) {
	for line := range strings.Lines(strings.ReplaceAll(answer, ". ", "\n")) {
		if text.HasAny(line, "?", "？") {
			questions += line
		}
	}
	return questions
}

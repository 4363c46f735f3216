package guard

import (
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
	negations   = "not|never|don't|dont|shouldn't|mustn't|can't|cannot|avoid|without|stop|why|did you|have you|不要|不能|不许|不准|不用|别|勿|禁止|为什么|是不是|有没有"
)

// plainRequest is the request in lower case, without the words that only look like a negation.
func (m *Memory) plainRequest() string {
	request := strings.NewReplacer("’", "'", "`", "", "why not ", "", "why don't you ", "", "不要了", "丢掉",
		"分别", "", "特别", "", "区别", "", "识别", "", "级别", "", "别的", "").Replace(strings.ToLower(m.Request))
	return wording().withoutHooks.ReplaceAllString(request, "skip $1")
}

// clauses returns the request's sentences in lower case, each up to the word that negates the rest.
func (m *Memory) clauses() (clauses []string) {
	request := strings.NewReplacer(" . ", " . ", ". ", "\n", ", but ", "\n", ", then ", "\n", ", just ", "\n").Replace(m.plainRequest())
	for clause := range strings.FieldsFuncSeq(request, func(r rune) bool { return strings.ContainsRune("\n;!。；！，", r) }) {
		for negation := range strings.SplitSeq(negations, "|") {
			if i := find(clause, negation, true); i >= 0 {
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

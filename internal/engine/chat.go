package engine

import (
	"slices"
	"strings"
	"unicode"

	"spotter/internal/settings"
	"spotter/internal/text"
)

// maxCommandChars is the length past which a message is no command.
const maxCommandChars = 1000

// command is what the user typed after "spotter" or "/spotter".
type command struct {
	verb  string
	all   bool     // of findings
	ids   []string // of dismiss and reopen
	rest  string   // the reason of dismiss; what follows brief or remember, as it was typed
	meant string   // the verb of which an unknown one is a misspelling
}

func verbs() []string {
	return []string{"status", "review", "findings", "list", "dismiss", "reopen", "brief", "remember", "on", "off", "help"}
}

// ChatCommand reports whether a chat message is for Spotter and not for the
// agent, and returns the line for Session.Command. It serves hosts that have no
// slash commands. A sentence that only starts like a command is the agent's.
func ChatCommand(message string) (line string, ok bool) {
	name, line := firstWord(message)
	if name = strings.ToLower(strings.TrimRight(name, ":：")); name != "spotter" && name != "/spotter" {
		return "", false
	}
	c, understood := parseCommand(line)
	return line, name == "/spotter" || understood || c.meant != ""
}

func firstWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	end := strings.IndexFunc(s+" ", unicode.IsSpace)
	return s[:end], strings.TrimSpace(s[end:])
}

// isBriefEdit recognises what follows "brief" in its three forms.
func isBriefEdit(words string) bool {
	verb, rest := firstWord(words)
	verb = strings.ToLower(verb)
	return verb == "set" || verb == "file" && !strings.Contains(rest, "\n") || verb == "end" && rest == ""
}

// parseCommand reads a line. For one that it does not understand, it may say what was meant.
func parseCommand(line string) (c command, understood bool) {
	if verb, rest := firstWord(line); strings.EqualFold(verb, "brief") && isBriefEdit(rest) {
		return command{verb: "brief", rest: rest}, true
	}
	if text.Len(line) > maxCommandChars || strings.Contains(strings.TrimSpace(line), "\n") {
		return command{}, false
	}
	if verb, rest := firstWord(line); strings.EqualFold(strings.TrimRight(verb, ".,:：，"), "remember") {
		return command{verb: "remember", rest: rest}, true
	}
	words := strings.Fields(line)
	word := func(i int) string { return strings.ToLower(strings.Trim(words[i], "-.!?。！？")) }
	if len(words) == 0 {
		return command{verb: "status"}, true
	}
	if len(words) > 1 && word(0) == "findings" && text.Among(word(1), "list dismiss reopen") {
		words = words[1:] // As it is typed in a terminal.
	}
	verb, known := word(0), slices.Contains(verbs(), word(0))
	if !known {
		verb = resembling(verb)
	}
	c.verb = verb
	switch verb {
	case "dismiss", "reopen":
		c.ids, c.rest = numbersOf(words[1:])
		understood = len(c.ids) > 0 && (verb == "dismiss" || c.rest == "")
	case "findings", "list":
		c.all = len(words) == 2 && word(1) == "all"
		understood = len(words) == 1 || c.all
	case "review":
		understood = len(words) == 1 || len(words) == 2 && word(1) == "now"
	default:
		understood = len(words) == 1 && verb != ""
	}
	if understood && known {
		return c, true
	}
	if understood || len(words) == 1 {
		return command{meant: verb}, false
	}
	return command{}, false
}

// resembling also knows the slips that are too large a part of a short word, as in "hlep" and "of".
func resembling(word string) string {
	letters := func(s string) string { return string(slices.Compact(slices.Sorted(slices.Values([]byte(s))))) }
	if i := slices.IndexFunc(verbs(), func(verb string) bool { return letters(verb) == letters(word) }); i >= 0 {
		return verbs()[i]
	}
	return settings.Resembling(word, verbs()...)
}

// numbersOf splits "#3, 4 --reason it is intended" into numbers and a reason.
func numbersOf(words []string) (ids []string, rest string) {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	for len(words) > 0 {
		id := strings.Trim(words[0], "#,.:，：")
		if id == "" || strings.ContainsFunc(id, notDigit) {
			break
		}
		// In "dismiss 3 404 is expected", only the first number is a finding's.
		if len(ids) > 0 && words[0][0] != '#' && strings.Trim(strings.Join(words, ""), "#,0123456789") != "" {
			break
		}
		ids, words = append(ids, id), words[1:]
	}
	if len(words) > 0 && words[0] == "--reason" {
		words = words[1:]
	}
	return ids, strings.Trim(strings.Join(words, " "), `"'`)
}

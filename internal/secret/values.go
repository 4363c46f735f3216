package secret

import (
	"strings"

	"spotter/internal/text"
)

// ordinaryWords follow a secret's name in code and in prose without being its value.
const ordinaryWords = " true false null nil none undefined yes no on off string str int bool boolean number bytes any text varchar object " +
	"await new async function func lambda not typeof yield self this optional required include omit write read inherit " +
	"a an the and or but if in is it its of to for from as at by be with that what when where which we you your my our now " +
	"also always never only still just too very then there here must should can cannot will does has have at least " +
	"empty blank wrong right correct incorrect valid invalid weak strong short long missing set unset reset sent shown kept " +
	"same different secure insecure safe unsafe ok fine good bad present absent visible hidden unknown available mandatory " +
	"plain plaintext case please enter see like token password secret key authentication auth "

// bareEnd returns where a value without quotes ends.
func bareEnd(s string, i int) int {
	for i < len(s) && s[i] > ' ' && s[i] < 0x7F && s[i] != '"' && s[i] != '\'' && s[i] != '`' {
		if s[i] == '\\' && among(at(s, i+1), "nr\"") || s[i] == '<' && at(s, i+1) == '/' {
			break
		}
		i++
	}
	return i
}

// bare reads a value that has no quotes.
func (a assignment) bare(start int, how form) {
	s := a.s
	window := s[:min(len(s), start+longestKey)]
	if among(at(s, a.start-1), "?&;") { // a query, or a connection string
		if n := strings.IndexAny(window[start:], "&;"); n >= 0 {
			window = window[:start+n]
		}
	}
	end := bareEnd(window, start)
	if at(s, a.start-1) == ';' && at(s, start) == '{' && at(s, end-1) == '}' && has(s[start:end], digit) && end-start > 6 {
		a.found(start+1, end-1) // ODBC's quotes
	}
	raw := s[start:end]
	if onlyPrefix(raw) {
		return
	}
	value := strings.TrimRight(raw, ",;)]}.:")
	if phraseEnd, ok := a.passphrase(start); ok && how == config {
		a.found(start, phraseEnd)
	} else if value != "" && !reference(value) && a.bareSecret(value, how, strings.ContainsAny(raw[len(value):], ",;)]}")) {
		a.found(start, bareEndOf(s, start, value))
	}
}

// onlyPrefix reports whether all but a vendor's prefix is left out, as in sk-... and gho_****.
func onlyPrefix(value string) bool {
	prefix := strings.TrimRight(value, ".*")
	return len(value)-len(prefix) >= 3 && len(prefix) <= len("github_pat_") && is(at(prefix, len(prefix)-1), joiner)
}

// bareEndOf returns where a value ends that may have been read only in part.
func bareEndOf(s string, start int, value string) int {
	if len(value) == longestKey {
		return bareEnd(s, start)
	}
	return start + len(value)
}

// passphrase reads a password of several words, which YAML and INI allow.
func (a assignment) passphrase(start int) (end int, ok bool) {
	if a.level != password || at(a.s, skipBack(a.s, a.start, blank)-1) != '\n' {
		return 0, false
	}
	line, _, _ := strings.Cut(a.s[start:lineEnd(a.s, start, 200)], " #")
	words, ordinary := strings.Fields(line), 0
	for _, w := range words {
		if listed(w, ordinaryWords) {
			ordinary++
		}
	}
	return skipBack(a.s, start+len(line), blank), only(line, alnum|blank) && len(words) > 1 && ordinary*4 <= len(words)
}

// bareSecret tells a value from a variable, a type or the next word of a
// sentence. punctuated says that it ends as an argument or a statement does.
func (a assignment) bareSecret(value string, how form, punctuated bool) bool {
	switch {
	case listed(value, ordinaryWords), a.name == "pass" && how != literal && only(value, letter), expression(value) && (how != literal || has(a.name, lower) || strings.Contains(value, "(")):
		return false
	case a.name[0] == '-' && at(a.s, a.start+len(a.name)) == '`': // a sentence about a flag
		return false
	case strings.TrimSuffix(value, "!") == a.name || strings.HasPrefix(value, a.name+")"): // f(secret=secret)
		return false
	case a.level == weak && how == literal && strings.HasSuffix(a.name, "_KEY"):
		return len(value) >= 8
	case a.level == weak && how == sentence && strings.EqualFold(a.name, "key"):
		return len(value) >= 20 && only(value, word|base64) && random(value)
	case a.level == weak:
		return generated(value)
	case only(value, digit):
		return len(value) >= 8 || a.level == password && len(value) >= 4
	case how == literal:
		return len(value) >= 3
	case random(value):
		return (how != beside || !a.abbreviated()) && !(only(value, alnum) && strengthOf(value) > weak)
	case how == beside:
		return (a.level == password && !a.abbreviated() || strings.EqualFold(a.name, "bearer") || a.constant()) &&
			len(value) >= 6 && has(value, digit) && has(value, letter) && !strings.ContainsAny(value, "/*")
	}
	variable := only(value, alnum|dot|joiner) && !strings.Contains(value, "-") && !is(value[0], digit)
	if !variable {
		return len(value) >= 6 || a.level == password && len(value) >= 4
	}
	if how == sentence {
		participle := strings.HasSuffix(value, "ed") || strings.HasSuffix(value, "ing") || strings.HasSuffix(value, "ly")
		return len(value) >= 4 && (has(value, digit) || a.level == password && !participle || len(value) >= 8 && !has(value, lower))
	}
	if strings.Contains(value, ".") || a.isMember() || mixedCase(a.name) && mixedCase(value) && only(value, letter) {
		return false
	}
	if has(value, digit) && len(value) >= 6 && !(punctuated && strengthOf(value) != unrelated) {
		return true
	}
	return !punctuated && !(has(value, lower) && strengthOf(value) != unrelated && !has(value, digit)) &&
		(len(value) >= 8 || a.level == password && len(value) >= 4)
}

func mixedCase(s string) bool { return has(s[min(1, len(s)):], upper) && has(s, lower) }

// abbreviated reports whether the name ends in "pass", which is also a plain word.
func (a assignment) abbreviated() bool { return strings.HasSuffix(strings.ToLower(a.name), "pass") }

// isMember reports whether the name is a field that code assigns to.
func (a assignment) isMember() bool {
	owner, _, dotted := strings.Cut(a.name, ".")
	return dotted && (len(owner) <= 1 || owner == "self" || owner == "this")
}

func (a assignment) constant() bool { return !has(a.name, lower) && strings.Contains(a.name, "_") }

// quotedSecret tells a value from a label, a template or a field's name.
func (a assignment) quotedSecret(value string, how form) bool {
	switch {
	case reference(value), onlyPrefix(value), !has(value, alnum), text.Fold(value) == text.Fold(a.member()), among(value[0], " ,;)"), how == beside && a.abbreviated():
		return false
	case strings.HasPrefix(value, "--") && only(value, lower|joiner): // a parser's token
		return false
	case a.level == weak && a.constant() && strings.HasSuffix(a.name, "_KEY"):
		return len(value) >= 12 && has(value, digit) && !has(value, blank)
	case a.level == weak:
		return generated(value)
	case has(value, blank):
		return a.level == password && how != beside && !strings.Contains(strings.ToLower(value), "pass") && !strings.Contains(value, "%")
	case a.level == password:
		return len(value) >= 3
	}
	return len(value) >= 6 && !listed(value, ordinaryWords)
}

// generated is the test for the value of a weak name.
func generated(value string) bool {
	return len(value) >= 16 && only(value, word|base64) && has(value, digit) && random(value) && !digest(value)
}

// reference reports whether value stands for a secret that is kept elsewhere.
func reference(value string) bool {
	if _, ok := after(value, 0, Marker[:len(Marker)-1], "${", "$(", "$env:", "{", "#{", "%(", "%s", "%v", "%q", "%w", "***", "./", "../", "~/"); ok || value == "" {
		return true
	}
	switch rest := value[1:]; value[0] {
	case '$':
		name := rest[:skip(rest, 0, alnum|joiner)]
		return !(has(name, digit) && has(name, lower)) && !strings.Contains(rest, "$")
	case '%':
		return strings.HasSuffix(rest, "%")
	case '<':
		return only(strings.TrimSuffix(rest, ">"), word|blank)
	}
	return false
}

// expression reports whether value starts as a call, an index, a pointer or a
// composite does.
func expression(value string) bool {
	rest := strings.TrimLeft(value, "&*!-+")
	end := skip(rest, 0, word)
	if end == len(rest) {
		return len(rest) < len(value) && (!has(rest, digit) || strings.Contains(rest, "int"))
	}
	_, ok := after(rest, end, "(", "[", "{", "<", "::", "?.", "!(", "!.", ">")
	return ok && !(has(rest[:end], digit) && random(rest[:end]))
}

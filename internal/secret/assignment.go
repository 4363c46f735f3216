package secret

import "strings"

// form is the way in which a value is given to a name. It decides whether a
// bare word is a value or the name of a variable.
type form int

const (
	code     form = iota // x := y, f("x", y): only what is quoted is a value
	config               // x: y, x = y: YAML, INI or code
	literal              // X=y, --x y, <x>y</x>: always a value
	sentence             // the x is y
	beside               // x y: a value only if it is no ordinary word
)

// longestValue bounds the search for a closing quote.
const longestValue = 1024

// assignment is a name that may be followed by its secret value.
type assignment struct {
	*scanner
	name  string
	start int
	level strength
}

func (a assignment) read(nameEnd int) {
	i, how, ok := a.separator(nameEnd)
	if how == beside && a.tableCell(nameEnd) || !ok {
		return
	}
	s := a.s
	i = skip(s, i, blank)
	if how == config {
		i = a.continued(i)
	}
	if start, end, ok := quoted(s, i); ok {
		if !a.header(start, end) && a.quotedSecret(s[start:end], how) {
			a.found(start, end)
		}
	} else if how != code && !a.header(i, len(s)) {
		a.bare(i, how)
	}
}

// separator reads what stands between a name and its value.
func (a assignment) separator(nameEnd int) (next int, how form, ok bool) {
	s := a.s
	closed := nameEnd
	for closed < nameEnd+4 && among(at(s, closed), "\\\"'`]*") {
		closed++
	}
	i := skip(s, closed, blank)
	if next, ok := a.nextArgument(nameEnd, closed); ok {
		return next, literal, true
	}
	if strings.HasSuffix(s[:a.start], "${") && at(s, i) == ':' && !among(at(s, i+1), "+?") { // a default, as in ${NAME:-x}
		next, _ := after(s, i+1, "-", "=")
		return next, literal, true
	}
	if next, ok := after(s, i, "</key>"); ok { // a property list
		next, ok = after(s, skipSpace(s, next), "<string>")
		return next, literal, ok
	}
	i = afterRemark(s, i, closed)
	if next, ok := a.valueField(i); ok {
		return next, config, true
	}
	if next, ok := after(s, i, ":=", "===", "!==", "==", "!=", "=>", "?=", "||", "??"); ok {
		return next, code, true
	}
	if next, ok := after(s, nameEnd, "'s "); ok && has(s[next:bareEnd(s, next)], digit) {
		return next, sentence, true
	}
	if next, ok := a.verb(i); ok {
		return next, sentence, true
	}
	switch c := at(s, i); {
	case c == '=' && i == nameEnd && !is(at(s, i+1), blank) && a.outsideCode():
		return i + 1, literal, true
	case c == '=' && a.declared():
		return i + 1, code, true
	case c == '=':
		return i + 1, config, true
	case c == ':' && i > closed && strings.HasSuffix(s[:max(0, a.start-1)], "? "): // ok ? 'pass' : 'fail'
		return i, beside, false
	case c == ':' && at(s, i+1) != ':':
		if next, ok := afterType(s, i+1); ok {
			return next, code, true
		}
		next, _ := after(s, i+1, "**")
		return next, config, true
	case c == '>' && at(s, a.start-1) == '<':
		return i + 1, literal, true
	case c == '(' && i == nameEnd && (hasPrefixFold(a.member(), "set") || hasPrefixFold(a.member(), "with")),
		c == ',' && closed > nameEnd && at(s, skipBack(s, max(0, a.start-1), blank)-1) == '(':
		return i + 1, code, true
	case i > closed && strings.HasPrefix(a.name, "-") && c != '-':
		return i, literal, true
	}
	if next, ok := afterType(s, i); ok {
		return next, code, true
	}
	return i, beside, i > closed || !is(a.name[0], word)
}

// nextArgument reads on to the value of an option in a list of arguments, in code or YAML.
func (a assignment) nextArgument(nameEnd, closed int) (int, bool) {
	if !strings.HasPrefix(a.name, "--") {
		return 0, false
	}
	if closed > nameEnd && at(a.s, closed) == ',' {
		next := skipSpace(a.s, closed+1)
		return next, among(at(a.s, next), `"'`) && at(a.s, next+1) != '-'
	}
	next, isItem := after(a.s, skipSpace(a.s, closed), "- ")
	return next, isItem && strings.HasSuffix(a.s[:a.start], "- ") && among(at(a.s, closed), "\r\n") && at(a.s, next) != '-'
}

// skipSpace skips the white space between two lines that follow each other.
func skipSpace(s string, i int) int {
	i, _ = after(s, skip(s, i, blank), "\r\n", "\n")
	return skip(s, i, blank)
}

// afterRemark skips the brackets in "Password (staging): x".
func afterRemark(s string, i, nameEnd int) int {
	if i == nameEnd || at(s, i) != '(' {
		return i
	}
	remark, rest, closed := strings.Cut(s[i+1:lineEnd(s, i+1, 30)], ")")
	if !closed || !only(remark, letter|blank) || !strings.HasPrefix(strings.TrimSpace(rest), ":") {
		return i
	}
	value := skip(s, i+len(remark)+3, blank)
	if end := bareEnd(s, value); !has(s[value:end], digit) && end < lineEnd(s, end, 2) { // A description follows.
		return i
	}
	return skip(s, i+len(remark)+2, blank)
}

// member is the last part of a dotted name.
func (a assignment) member() string { return a.name[strings.LastIndexByte(a.name, '.')+1:] }

func (a assignment) declared() bool {
	end := skipBack(a.s, a.start, blank)
	return listed(a.s[skipBack(a.s, end, letter):end], " const let var val ")
}

// outsideCode tells NAME=value, --name=value, ?name=value and ;Name=value from
// a keyword argument.
func (a assignment) outsideCode() bool {
	return !has(a.name, lower) || a.name[0] == '-' || among(at(a.s, a.start-1), "?&;:\n") && !a.isMember()
}

// verb reads the words that give a value in a sentence.
func (a assignment) verb(i int) (int, bool) {
	s := a.s
	if _, ok := after(s, i, "for ", "of ", "on "); ok {
		if n := strings.Index(s[i:lineEnd(s, i, 50)], " is "); n >= 0 {
			i += n + 1
		}
	}
	next, ok := after(s, i, "is now ", "is set to ", "is: ", "is ", "was ", "should be ", "will be ",
		"：", "＝", "就是", "还是", "是", "为", "改成", "改为", "修改为", "设为", "设成", "设置为", "设置成", "换成", "用")
	if ok {
		next, _ = after(s, next, "：", ":")
	} else if a.level == password && !a.abbreviated() {
		next, ok = after(s, i, "to ")
		ok = ok && !only(s[next:bareEnd(s, next)], letter|dot)
	}
	return next, ok
}

// valueField reads on to the value in `name: X, value: y`, on one line or two.
func (a assignment) valueField(i int) (int, bool) {
	for limit := i + 40; i < min(limit, len(a.s)) && among(a.s[i], " \t\r\n,\"\\+"); {
		i++
	}
	if strings.HasPrefix(a.s[i:], "# ") {
		i = skipSpace(a.s, lineEnd(a.s, i, longestKey))
	}
	i, ok := after(a.s, i, "value", "ParameterValue")
	if ok && strings.HasPrefix(a.s[i:], " = \"") { // Terraform
		i++
	}
	i, _ = after(a.s, i, `\"`, `"`)
	return i + 1, ok && among(at(a.s, i), ":=") && at(a.s, i+1) != '='
}

// afterType skips the type in `x: string = y` and `var x string = y`.
func afterType(s string, i int) (int, bool) {
	i, ok := after(s, skip(s, i, blank), "string", "&'static str", "&str", "str", "[]", "SecretStr")
	i = skip(s, i, blank)
	return i + 1, ok && at(s, i) == '='
}

// continued moves to the next line if the value stands there: a YAML block, or
// a long string that a formatter moved down.
func (a assignment) continued(i int) int {
	s := a.s
	end, block := after(s, i, "|-", ">-", "|", ">")
	end, _ = after(s, end, "(", `\`)
	end, broken := after(s, end, "\r\n", "\n")
	start := skip(s, end, blank)
	if !broken || start == end {
		return i
	}
	if _, last, ok := quoted(s, start); block || ok && at(s, last+1) != ':' {
		return start
	}
	return i
}

// quoted returns the inside of the string that starts at i. A string that is
// not closed, as in cut output, runs to the end of its line.
func quoted(s string, i int) (start, end int, ok bool) {
	i, _ = after(s, i, "[]byte(")
	if among(at(s, i), "brfu@") {
		i++
	}
	for _, pair := range [...][2]string{{`"""`, `"""`}, {`"`, `"`}, {`'`, `'`}, {"`", "`"}, {`\"`, `\"`}, {"“", "”"}, {"‘", "’"}, {"「", "」"}} {
		if !strings.HasPrefix(s[i:], pair[0]) {
			continue
		}
		start = i + len(pair[0])
		for end = start; end < min(len(s), start+longestValue) && !among(s[end], "\r\n"); end++ {
			if strings.HasPrefix(s[end:], pair[1]) {
				return start, end, true
			}
			if s[end] == '\\' && !among(at(s, end+1), "\r\n") {
				end++
			}
		}
		return start, bareEnd(s, start), true
	}
	return 0, 0, false
}

// header reads the value of an Authorization or Cookie header, which has
// several words.
func (a assignment) header(start, limit int) bool {
	s := a.s[:limit]
	if i, ok := after(s, start, "Bearer ", "Basic ", "Token ", "Bot ", "ApiKey ", "Negotiate "); ok && strings.Contains(strings.ToLower(a.name), "auth") {
		i = skip(s, i, blank)
		inProse := start == a.start+len(a.name)+1 && is(s[start-1], blank) // "the auth token file"
		if end := bareEnd(s, i); end-i >= 4 && (!inProse || has(s[i:end], digit)) && !reference(s[i:end]) && !listed(s[i:end], ordinaryWords) {
			a.add(i, end, headerRule, genuine(s[i:end]) && end-i >= 32)
		}
		return true
	}
	if name := skip(s, start, word); strings.HasSuffix(strings.ToLower(a.name), "cookie") && name > start && at(s, name) == '=' {
		if reference(s[name+1 : lineEnd(s, name+1, 40)]) {
			return true
		}
		end := name + 1
		for end < limit && !among(s[end], "\"'`\\\r\n") {
			end++
		}
		a.add(name+1, end, headerRule, false)
		return true
	}
	return false
}

func (a assignment) found(start, end int) {
	value, rule := a.s[start:end], assignedRule
	if a.level == password {
		rule = passwordRule
	}
	uuid := len(value) == 36 && digest(value)
	generated := len(value) >= 20 && !uuid && only(value, word|base64) && genuine(value)
	a.add(start, end, rule, generated && a.grantsAccess() && !publishable(value) && !publicName(a.name))
}

// grantsAccess reports whether the name is that of a credential for a service.
// A lone "token" or a "shared_secret" is as often a test vector.
func (a assignment) grantsAccess() bool {
	grants := a.level == strong && a.constant()
	for _, w := range splitName(a.member()) {
		if listed(w, " test fake mock dummy example sample invalid expected want bad wrong hashed encrypted csrf private shared ") {
			return false
		}
		grants = grants || a.level > weak && listed(w, " api apikey access client auth app bot password ")
	}
	return grants
}

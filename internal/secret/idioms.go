package secret

import (
	"regexp"
	"strings"
	"sync"
)

// idiom is a way of passing a secret in which no name gives it away.
type idiom struct {
	words   string // it starts after a word that ends in one of these, in any letter case
	needs   string // a quick test: what follows holds this
	pattern string // what follows the word; each group is a secret
}

// idiomWord is one of the words of idioms[index].
type idiomWord struct {
	word  string
	index int
}

// Parts of the patterns.
const (
	stringValue = `(?:\\?"([^"\\\n]+)\\?"|'([^'\n]+)')`
	shellValue  = `(?:` + stringValue + `|([^\s"'|;&<>\\(),` + "`" + `-][^\s"'|;&<>\\` + "`" + `]*))`
	shellWord   = `(?:"[^"\n]*"|'[^'\n]*'|[^\s"'|;&<>-][^\s|;&<>]*) +`
	options     = `(?:-\S+ +)*`
	argument    = `\s*(?:"[^"\n]*"|'[^'\n]*'|[^,()"'\n](?:[^,()\n]|\([^()\n]*\))*),\s*`
	phrase      = `((?:[a-z]{3,8}[ ,] ?){11,23}[a-z]{3,8})\b`
	// passwordLike has a letter and a digit, and is no address, path or name with parts.
	passwordLike = `([A-Za-z][^\s"'./:_-]*\d[^\s"'./:_-]{2,}|[A-Za-z][^\s"'./:_-]{5,}\d)`
	// secretReader is a command that takes a secret on its standard input.
	secretReader = `(?:sudo +(?:-\w+ +)*(?:-[a-zA-Z]*S|--stdin)|(?:sudo +)?(?:chpasswd|passwd|kinit|su|gh +secret +set|wrangler +secret +put)\b|` +
		`[^|;\n]*(?:--password-stdin|--with-token|--with-api-key|--passphrase-fd))`
)

// idiomReach bounds how far a pattern reads. Reach must cover it.
const idiomReach = 400

var idioms = [...]idiom{
	// A password among a call's arguments.
	{"login signin logon authenticate auth authentication credential credentials userpassword basic bind_s pw_set wifi.begin", "(",
		`\(` + argument + `(?:Some\()?` + stringValue + `\s*[).]`},
	{"connection connect plainauth sequelize pdo mysqli andpassword", "(", `\(` + argument + argument + stringValue + `\s*[,)]`},
	{"connect connection client smtp imap ftp", "(", `\((?:` + argument + `){1,4}["']` + passwordLike + `["']\s*[,)]`},
	{"userpwd", ":", `\s*[,=]\s*["'][^:"'\n]+:([^"'\n]+)`},
	{"auth", ",", `["']? ?[=:] ?[(\[]` + argument + stringValue + `\s*[)\]]`},
	{"convertto-securestring", "", ` +(?:-String +)?` + stringValue},

	// Databases.
	{"identified", "", `(?i: +(?:with +\S+ +)?by +(?:password +)?)(?:` + stringValue + `|([^\s"';]+) *(?:[;\n]|$|[A-Z]{4}))`},
	{"password", "'", `(?i: +for +\S+ *= *(?:password\()?| *= *N)` + stringValue},
	{"requirepass masterauth", "", ` +` + shellValue},
	{"auth", "", ` +(?:[a-z]+ +)?` + passwordLike + `(?:\r?\n|$)`},
	{"setuser", ">", `[^\n>]* >(\S+)`},
	{"connect conn", "/", ` +\w+/([^\s@"'/]+)(?:@| (?i:as sys))`},
	{"thin oci", "/", `:\w+/([^\s@"']+)@`},
	{"sqlplus sqlldr expdp impdp rman", "/", ` +` + options + `(?:target +|userid=)?["']?\w+/([^\s@"']+)`},

	// Terraform.
	{"sensitive", "true", `"?\s*[=:]\s*true,?\s*(?:"?(?:type|description)"?\s*[=:][^\n,]*,?\s*)*"?(?:default|value)"?\s*[=:]\s*` + stringValue},
	{"variable output", "{", ` +"\w*(?i:password|passwd|secret|token|_key)" *\{[^{}]*?\b(?:default|value) *= *` + stringValue},

	// Command lines.
	{"echo printf", "|", ` +` + options + `(?:["']?%s(?:\\+n)?["']? +)?(?:"([^"\n]+)"|` + shellValue + `) *\| *` + secretReader},
	{"sudo", "<<<", ` +` + options + `-[a-zA-Z]*S\b[^\n|;]*<<< *` + shellValue},
	{"--password-stdin --with-token", "<<<", `[^\n|;]*<<< *` + shellValue},
	{"htpasswd", "-", ` +` + options + `-[a-zA-Z]*b[a-zA-Z]* +` + options + `(?:\d+ +)?(?:` + shellWord + `){1,2}` + shellValue},
	{"--from-literal", "=", `[= ]["']?[\w.-]+=` + shellValue},
	{"secret", "set", ` +set +[^\n|;]*?(?:--body|--value|-b)[ =]` + shellValue},
	{"wpa_passphrase add_user change_password", "", ` +` + shellWord + shellValue + `(?: *[\n|;&>"']|$)`},
	{"-passin -passout -pass", "pass:", ` +["']?pass:([^\s"']+)`},
	{"nmcli", " password ", `[^\n|;]* password +` + shellValue},
	{"nmcli", ".psk ", `[^\n|;]*\.psk +` + shellValue},
	{"net", "user", ` +user +` + shellWord + `([^\s/*][^\s]*) +/`},
	{"alias", "://", ` +set +` + shellWord + shellWord + shellWord + shellValue},
	{"lftp", ",", `[^\n|;]* -u +[^\s,]+,` + shellValue},
	{"smbclient rpcclient", "%", `[^\n|;]* -U *["']?[^\s%]+%([^\s"']+)`},

	// A user and a password in a sentence.
	{"admin root", "/", ` / ` + passwordLike + `(?:\s|$)`},

	// A wallet's words.
	{"mnemonic phrase seed words wallet", " ", `(?:[^\n]{0,12}?\b(?:is|are|with|from)\W{1,4}|\W{1,8})` + phrase},
	{"助记词", " ", `[^a-z]{0,12}` + phrase},
}

// patterns are compiled when first needed, since most processes need none.
var patterns [len(idioms)]struct {
	once     sync.Once
	compiled *regexp.Regexp
}

// idioms applies those that start after the word s[start:end].
func (sc *scanner) idioms(start, end int) {
	following := sc.s[end:min(len(sc.s), end+idiomReach)]
	for _, candidate := range sc.idiomsByEnd[lastTrigram(sc.s[start:end])] {
		known := &idioms[candidate.index]
		if !endsIn(sc.s[start:end], candidate.word) || !strings.Contains(following, known.needs) {
			continue
		}
		p := &patterns[candidate.index]
		p.once.Do(func() { p.compiled = regexp.MustCompile(`^(?:` + known.pattern + `)`) })
		places := p.compiled.FindStringSubmatchIndex(following)
		for group := 2; group < len(places); group += 2 {
			if from, to := places[group], places[group+1]; from >= 0 && passedSecret(following[from:to]) {
				sc.add(end+from, end+to, passwordRule, false)
			}
		}
	}
}

// endsIn reports whether w is the last part of a name such as smtp.login or SetBasicAuth.
func endsIn(name, w string) bool {
	i := len(name) - len(w)
	return i >= 0 && strings.EqualFold(name[i:], w) && (!is(at(name, i-1), alnum) || is(name[i], upper))
}

// passedSecret tells a secret from a reference to one, an address or a sentence.
func passedSecret(value string) bool {
	if reference(value) || strings.Contains(value, Marker) || strings.Contains(value, "://") || listed(value, ordinaryWords) {
		return false
	}
	for w := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
		if has(value, blank) && listed(w, " the and for with that are not from was has you should ") {
			return false
		}
	}
	return len(value) >= 3
}

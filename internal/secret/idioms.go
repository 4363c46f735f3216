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
	passwordLike = `([A-Za-z]` + inPassword + `*\d` + inPassword + `{2,}|[A-Za-z]` + inPassword + `{5,}\d)`
	inPassword   = `[A-Za-z\d!#$%&*+=?@^~]`
	// secretReader is a command that takes a secret on its standard input.
	secretReader = `(?:\\\n)? *(?:[^|;&\n]*\bsudo +` + sudoOptions + `(?:-[a-zA-Z]*S|--stdin)|(?:sudo +)?(?:chpasswd|(?:smb)?passwd|kinit|su|cryptsetup)\b|` +
		`[^|;\n]*(?:--password-stdin|--with-token|--with-api-key|--passphrase-fd|\bsecrets? (?:set|put|create|versions add)|\benv add))`
	sudoOptions = `(?:-[ugp] +\S+ +|-\w+ +)*`
	// callEnd follows a call's last argument.
	callEnd = `\s*(?:,\s*)?[).]`
	// inCommand reads on in the same command.
	inCommand = `[^\n|;&]*`
	// givenAsInput is a here-string, or the first line of a here-document.
	givenAsInput = `[^\n|;<]*<<(?:< *|-? *["']?\w+["']?\n\s*)` + shellValue
	// userAndPassword is user:password in quotes.
	userAndPassword = `["'][\w.@-]+:([^\s"']+)["']`
)

// idiomReach bounds how far a pattern reads. Reach must cover it.
const idiomReach = 400

var idioms = [...]idiom{
	// A password among a call's arguments.
	{"login signin logon authenticate auth authentication credential credentials userpassword basic bind_s pw_set wifi.begin", "(",
		`\(` + argument + `(?:Some\()?` + stringValue + callEnd},
	{"auth credential password", "(", `\(["']` + passwordLike + `["']\s*[,)]`},
	{"ssh.password bcrypt.hash hashsync hashpw generatefrompassword", "(", `\((?:b|\[\]byte\()?` + stringValue},
	{"password", "(", `\('([^'\n]+)'\);`},
	{"ldap_bind ftp_login imap_open auth_password create_user create_superuser", "(", `\(` + argument + argument + stringValue + callEnd},
	{"bind", "=", `\(\s*["'](?:cn|uid)=[^"'\n]+["'],\s*` + stringValue},
	{"newstaticv4 newstaticcredentials newstaticcredentialsprovider oracle.connect", "(", `\(` + argument + stringValue},
	{"load init getkey", ".toCharArray", `\(` + argument + stringValue + `\.toCharArray`},
	{"btoa b64encode buffer.from", ":", `\(b?` + userAndPassword},
	{"echo printf", "base64", ` +` + options + userAndPassword + ` *\| *base64`},
	// Typed into a page or a prompt.
	{"password", "", `["'\]]{1,3}(?:\)\.(?:fill|type|send_keys|sendKeys)\(` + stringValue + `|, *["']` + passwordLike + `["'])\)`},
	{"password", "send", `:? ?["']\s*\{?\s*send +(?:-- +)?"([^"\\\n]+)`},
	{"connection connect plainauth sequelize pdo mysqli andpassword", "(", `\(` + argument + `(?:\d+,\s*)?` + argument + stringValue + `\s*[,)]`},
	{"connect connection client smtp imap ftp", "(", `\((?:` + argument + `){1,4}["']` + passwordLike + `["']\s*[,)]`},
	{"userpwd", ":", `\s*[,=]\s*["'][^:"'\n]+:([^"'\n]+)`},
	{"auth", ",", `["']? ?[=:] ?[(\[]` + argument + stringValue + `\s*[)\]]`},
	{"convertto-securestring", "", ` +(?:-String +)?` + stringValue},

	// Databases.
	{"identified", "", `(?i:\s+(?:with +\S+\s+)?by\s+(?:password +)?)` +
		`(?:` + stringValue + `(?:(?i: +replace +)` + stringValue + `)?|([^\s"';]+) *(?:[;\n]|$|[A-Z]{4}|account |(?:default|temporary) tablespace))`},
	{"password", "'", `(?i: +for +\S+ *= *(?:password\()?| *= *N)` + stringValue},
	{"requirepass masterauth", "", ` +` + shellValue},
	{"auth", "", ` +(?:[a-z]+ +)?` + passwordLike + `(?:\r?\n|$)`},
	{"requirepass masterauth", "2)", `"\s+2\) ` + stringValue},
	{"auth-pass", "", ` +` + shellWord + shellValue},
	{"setuser", ">", `[^\n>]* >(\S+)`},
	{"user", " on ", ` +\w+ on (?:\S+ )*?>(\S+)`},
	{"connect conn sql userid", "/", `(?: +|=|\(["'])\w+/([^\s@"'/]+)(?:@[a-zA-Z]\w*(?:[\s"':/]|$)| (?i:as sys)| file=)`},
	{"machine", "password", `\s+\S+\s+login\s+\S+\s+password\s+(\S+)`},
	{"thin oci", "/", `:\w+/([^\s@"']+)@`},
	{"sqlplus sqlldr expdp impdp rman", "/", ` +` + options + `(?:target +|userid=)?["']?\w+/([^\s@"']+)`},

	// Terraform.
	{"sensitive", "true", `"?\s*[=:]\s*true,?\s*(?:"?(?:type|description)"?\s*[=:][^\n,]*,?\s*)*"?(?:default|value)"?\s*[=:]\s*` + stringValue},
	{"variable output", "{", ` +"\w*(?i:password|passwd|_pass|_pwd|secret|token|_key)" *\{[^{}]*?\b(?:default|value) *= *` + stringValue},
	{"default value", "sensitive", ` *= *` + stringValue + `[^{}]*\bsensitive *= *true`},
	{"securestring", "alue", `["',\s]*(?:--|")?[vV]alue"?\s*[=: ]\s*` + shellValue},
	{"password secret token", "->", `"? *= *"[^"\n]*" -> ` + stringValue},
	{"value", "name:", `: *` + shellValue + `\n *name: *\w*(?:PASSWORD|SECRET|TOKEN|API_KEY)\b`},
	{"stringdata", "{", `\\?": *\{\\?"[\w.-]+\\?": *` + stringValue},

	// Command lines.
	{"echo printf yes", "|", ` +` + options + `(?:["']?%s(?:\\+n)?["']? +)?(?:"([^"\n]+)"|` + shellValue + `) *\| *` + secretReader},
	{"sudo", "<<", ` +` + sudoOptions + `-[a-zA-Z]*S\b` + givenAsInput},
	{"--password-stdin --with-token chpasswd", "<<", givenAsInput},
	{"htpasswd", "-", ` +` + options + `-[a-zA-Z]*b[a-zA-Z]* +` + options + `(?:\d+ +)?(?:` + shellWord + `){1,2}` + shellValue},
	{"--from-literal", "=", `[= ]["']?[\w.-]+=` + shellValue},
	{"secret", "set", ` +set +[^\n|;]*?(?:--body|--value|-b)[ =]` + shellValue},
	{"pulumi", "--secret", ` +config +set +--secret +` + shellWord + shellValue},
	{"config", " ", ` +(?:set +)?` + options + `\S*(?i:password|pass|token|secret|api[_-]?key) +` + shellValue + ` *(?:[\n;&|]|$)`},
	{"env setx", "_", ` +[A-Z_]+_(?:PASSWORD|PASS|SECRET|TOKEN) +` + shellValue + ` *(?:\n|$)`},
	{"openssl", "passwd", ` +passwd +` + options + shellValue},
	{"mosquitto_passwd", "-b", ` +` + options + shellWord + shellWord + shellValue},
	{"hash-password", "--plaintext", ` +--plaintext +` + shellValue},
	{"vault", "login", ` +login +` + options + `([A-Za-z\d]{16,})(?:\s|$)`},
	{"xfreerdp", "/p:", inCommand + ` /p:` + shellValue},
	{"wpa_passphrase add_user change_password", "", ` +` + shellWord + shellValue + `(?: *[\n|;&>"']|$)`},
	{"-passin -passout -pass", "pass:", ` +["']?pass:([^\s"']+)`},
	{"nmcli", " password ", `[^\n|;]* password +` + shellValue},
	{"nmcli", ".psk ", `[^\n|;]*\.psk +` + shellValue},
	{"net", "user", ` +user +` + shellWord + `([^\s/*][^\s]*) +/`},
	{"alias", "://", ` +set +` + shellWord + shellWord + shellWord + shellValue},
	{"lftp", ",", `[^\n|;]* -u +[^\s,]+,` + shellValue},
	{"smbclient rpcclient", "%", `[^\n|;]* -U *["']?[^\s%]+%([^\s"']+)`},

	// Wireless networks.
	{"wpa-psk pre-shared-key", "", ` +` + shellValue + ` *(?:\n|$)`},
	{"keymaterial", ">", `>([^<\n]+)</`},
	{"key", "Content", ` Content +: ` + shellValue},
	{"option", "key", ` +key +` + stringValue},
	{"wifi", ";P:", `:\S*;P:([^;\n]+);`},
	{"-setairportnetwork", "", ` +` + shellWord + shellWord + shellValue},

	// A user and a password in a sentence.
	{"admin root", "/", ` / ` + passwordLike + `(?:\s|$)`},
	{"login credentials creds account", "", `(?: is| are| with| as|:) +[\w.@-]+(?: / |:|/)` + passwordLike + `(?:[\s,]|$)`},
	{"use with", " password", ` +["'` + "`" + `]?` + passwordLike + `["'` + "`" + `]? +(?:as|for) +(?:the |my |a )?(?:\w+ )?password`},
	{"password", " is ", `(?: [a-zA-Z]+){1,8} is:? +` + passwordLike + `(?:[\s,.]|$)`},
	{"密码", "", `[^\x00-\x7f，。；]{1,8} ?` + passwordLike + `(?:[\s，。]|$)`},

	// A wallet's words.
	{"mnemonic phrase seed words wallet", " ", `(?:[^\n]{0,12}?\b(?:is|are|with|from)\W{1,4}|\W{1,8} *)` + phrase},
	{"mnemonic words", "[", `\W{1,4}\[\s*((?:["'][a-z]{3,8}["'], ?){11,23}["'][a-z]{3,8}["'])`},
	{"wallet accounts from_key privatekeytoaccount", "0x", `(?:\(|: *\[\s*)["'](0x[0-9a-fA-F]{64})["']`},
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

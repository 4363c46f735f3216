package secret

import (
	"cmp"
	"slices"
	"strings"
)

// strength is how firmly a name says that its value is a secret.
type strength int

const (
	unrelated strength = iota
	weak               // "key", "token_url": only a random value is one
	strong             // "api_key", "token", "secret"
	password           // any value is one, however plain
)

const (
	// stems holds three letters from each word that wordStrength knows, but for "pw".
	stems = "key tok cre pas psw pwd uth bea oki sig dsn ses psk"

	// keyQualifiers make "key" a strong name.
	keyQualifiers = " api access secret private priv auth app client master signing encryption license account subscription admin service session preshared "
	// openQualifiers make "key" or "token" a name for something that is no secret.
	openQualifiers = " cache primary foreign public pub sort partition idempotency row object publishable page next continuation gpg "
	// sameSecret are the words after a name that leave its meaning as it is.
	sameSecret = " base value val hex b base64 str string plain raw prod production dev staging test live old new confirm confirmation "
	// otherThing are the words after a name that make it the name of something else.
	otherThing = " id ids hash sha digest checksum fingerprint file path dir url uri name type "
)

// name reads the value that follows a word, if the word names a secret.
func (sc *scanner) name(start, end int) {
	end = max(start, skipBack(sc.s, end, dot))
	name := sc.s[start:end]
	if len(name) > 100 {
		return
	}
	if level := strengthOf(name); level != unrelated {
		if strings.EqualFold(name, "key") && at(sc.s, start-1) == ' ' { // "my API key is"
			if listed(sc.s[skipBack(sc.s, start-1, letter):start-1], " api access secret license this my ") {
				level = strong
			}
		}
		if level > weak || strings.HasSuffix(strings.ToLower(name), "key") {
			sc.hint = end
		}
		assignment{scanner: sc, name: name, start: start, level: level}.read(end)
		sc.hexadecimalKey(start, end, level)
	}
}

// chineseName is name for the words of a Chinese sentence.
func (sc *scanner) chineseName(start int) {
	if end, ok := after(sc.s, start, "助记词", "密码"); ok {
		sc.idioms(start, end)
	}
	level := password
	end, ok := after(sc.s, start, "密码", "密碼", "口令")
	if !ok {
		level = strong
		end, ok = after(sc.s, start, "密钥", "秘钥", "密鑰", "私钥", "令牌", "凭证", "授权码")
	}
	if ok {
		sc.hint = end
		assignment{scanner: sc, name: sc.s[start:end], start: start, level: level}.read(end)
		sc.hexadecimalKey(start, end, level)
	}
}

func strengthOf(name string) strength {
	if name == "PWD" || name == "OLDPWD" || name == "PASS" { // the shell's folders, and a test's verdict
		return weak
	}
	words := splitName(name)
	if !slices.ContainsFunc(words, func(w string) bool { return wordStrength(w, "") != unrelated }) {
		return unrelated
	}
	limit := password
	for i := len(words) - 1; i >= 0; i-- {
		w, qualifier := words[i], ""
		if i > 0 {
			qualifier = words[i-1]
		}
		switch level := wordStrength(w, qualifier); {
		case level != unrelated && level != password && listed(qualifier, openQualifiers), listed(w, otherThing):
			return unrelated
		case level != unrelated:
			return min(level, limit)
		case !listed(w, sameSecret):
			limit = weak
		}
	}
	return unrelated
}

func wordStrength(w, qualifier string) strength {
	switch w {
	case "passphrase", "passcode", "pwd", "pass", "pw", "psw", "pswd", "psk", "requirepass", "storepass", "keypass":
		return password
	case "credential", "authorization", "auth", "bearer", "cookie":
		return strong
	case "keys", "tokens", "secrets", "credentials", "creds", "passwords", "signature", "sig", "dsn", "session", "sessionid":
		return weak
	}
	// These are also written without a break, as in PGPASSWORD.
	switch kind, isKey := strings.CutSuffix(w, "key"); {
	case strings.HasSuffix(w, "password"), strings.HasSuffix(w, "passwd"):
		return password
	case strings.HasSuffix(w, "secret"), strings.HasSuffix(w, "token"), isKey && listed(cmp.Or(kind, qualifier), keyQualifiers):
		return strong
	case w == "key":
		return weak
	}
	return unrelated
}

// splitName returns the words of a name in any style, in lower case and without digits.
func splitName(name string) []string {
	var words []string
	for i := 0; i < len(name); {
		capitals := skip(name, i, upper)
		end := skip(name, capitals, lower)
		if end == i {
			i++
			continue
		}
		if capitals-i > 1 && end > capitals { // "APIKey"
			end = capitals - 1
		}
		words = append(words, strings.ToLower(name[i:end]))
		i = end
	}
	return words
}

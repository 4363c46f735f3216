package secret

import "strings"

// connectionString finds the password before the "@" at i, in a connection
// string that has no scheme: Go's user:password@tcp(host), and Oracle's
// user/password@host:1521.
func (sc *scanner) connectionString(i int) {
	s := sc.s
	hostEnd := skip(s[:min(len(s), i+longestKey)], i+1, word)
	_, mysql := after(s, i+1, "tcp(", "tcp4(", "tcp6(", "unix(", "cloudsql(", "/")
	_, oracle := after(s, i+1, "//", "(DESCRIPTION")
	if _, listener := after(s, hostEnd, ":1521", ":1522"); listener {
		oracle = true
	}
	if at(s, i+1) == '(' && strings.Contains(s[i:lineEnd(s, i, 60)], ")/") {
		mysql = true
	}
	mysql = mysql || strings.HasSuffix(s[i:hostEnd], ".snowflakecomputing.com")
	separator := byte(':')
	if oracle {
		separator = '/'
	} else if !mysql {
		return
	}
	start := i
	for start > max(0, i-longestKey) && s[start-1] > ' ' && !among(s[start-1], "\"'`") {
		start--
	}
	if strings.Contains(s[start:i], "://") {
		return // It is a URL.
	}
	n := strings.IndexByte(s[start:i], separator)
	if n > 0 && !reference(s[start+n+1:i]) {
		sc.add(start+n+1, i, urlRule, false)
	}
}

// hookPaths stand before the part of a path that lets anyone post to a chat or start a job.
var hookPaths = [...]string{
	"/webhookb2/", "hook/", "hooks/", "/with/key/", ".make.com/", "api.telegram.org/bot", "hc-ping.com/",
	"infura.io/v3/", "alchemy.com/v2/", "quiknode.pro/", "exchangerate-api.com/v6/", "api.day.app/",
}

// webhook finds the secret part of an address, which lies at s[start:end] without its scheme.
func (sc *scanner) webhook(start, end int) {
	address := sc.s[start:end]
	for _, path := range hookPaths {
		n := strings.Index(address, path)
		if n < 0 {
			continue
		}
		from := start + n + len(path)
		to := from
		for to < end && (is(sc.s[to], urlSafe) || among(sc.s[to], "/@:")) {
			to++
		}
		rest := sc.s[from:to]
		generated := longestPart(rest) >= 12 && (random(rest) || digest(rest))
		zapier := strings.HasPrefix(rest, "catch/") // Its secret is short.
		secret := generated && mixedCase(rest) || has(rest, digit) && (generated || zapier || longestPart(rest) >= 26)
		if secret && !strings.Contains(address, "github") {
			sc.add(from, to, webhookRule, false)
		}
		return
	}
}

// queryKey reads a parameter of an address whose name is too common to mean a secret elsewhere.
func (sc *scanner) queryKey(start, end int) {
	s := sc.s[:min(len(sc.s), end+longestKey)]
	name := strings.TrimPrefix(s[start:end], "u0026") // the "&" of JSON
	if at(s, end) != '=' || !listed(name, " key ak sk tk appid code sign ") {
		return
	}
	to := skip(s, end+1, urlSafe)
	if value := s[end+1 : to]; len(value) >= 12 && (has(value, digit) || mixedCase(value)) && random(value) || looksLikeHash(value) {
		sc.add(end+1, to, urlRule, false)
	}
}

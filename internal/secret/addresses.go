package secret

import "strings"

// connectionString finds the password before the "@" at i, in a connection
// string that has no scheme: Go's user:password@tcp(host), and Oracle's
// user/password@host:1521.
func (sc *scanner) connectionString(i int) {
	s := sc.s
	hostEnd := skip(s[:min(len(s), i+longestKey)], i+1, word)
	_, mysql := after(s, i+1, "tcp(", "unix(", "/")
	_, oracle := after(s, i+1, "//", "(DESCRIPTION")
	if _, listener := after(s, hostEnd, ":1521", ":1522"); listener {
		oracle = true
	}
	if at(s, i+1) == '(' && strings.Contains(s[i:lineEnd(s, i, 60)], ")/") {
		mysql = true
	}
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
var hookPaths = [...]string{"/hook/", "/hooks/", "/webhook/", "/webhooks/", "/webhookb2/", "api.telegram.org/bot", "hc-ping.com/", "infura.io/v3/"}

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
		if has(rest, digit) && (generated || longestPart(rest) >= 26) && !strings.Contains(address, "github") {
			sc.add(from, to, webhookRule, false)
		}
		return
	}
}

// queryKey reads a parameter of an address whose name is too common to mean a secret elsewhere.
func (sc *scanner) queryKey(start, end int) {
	s := sc.s[:min(len(sc.s), end+longestKey)]
	if at(s, end) != '=' || !listed(s[start:end], " key ak sk appid code sign ") {
		return
	}
	to := skip(s, end+1, urlSafe)
	if value := s[end+1 : to]; len(value) >= 16 && (has(value, digit) || mixedCase(value)) && random(value) {
		sc.add(end+1, to, urlRule, false)
	}
}

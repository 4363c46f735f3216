package secret

import "strings"

// urls finds the password in scheme://user:password@host, and a token that
// stands in the user's place.
func (sc *scanner) urls() {
	s := sc.s
	for i := 0; ; {
		n := strings.Index(s[i:], "://")
		if n < 0 {
			return
		}
		i += n + 3
		rest, _, _ := strings.Cut(s[i:min(len(s), i+2*longestKey)], "://")
		rest = rest[:bareEnd(rest, 0)]
		sc.webhook(i, i+len(rest))
		user, tail, paired := strings.Cut(rest, ":")
		if strings.Contains(user, "/") || !paired {
			if user, _, ok := strings.Cut(rest, "@"); ok && len(user) >= 16 && only(user, urlSafe) && random(user) {
				sc.add(i, i+len(user), urlRule, false)
			}
			continue
		}
		// A password may hold "@" and "/", but digits and a slash are a port.
		first := strings.IndexByte(tail, '@')
		if port := skip(tail, 0, digit); first < 0 || port > 0 && among(at(tail, port), "/?,") {
			continue
		}
		authority := tail[first:]
		if host, _, _ := strings.Cut(authority, "/"); strings.ContainsAny(host, ".:") {
			authority = host
		}
		end := first + strings.LastIndexByte(authority, '@')
		if value := tail[:end]; !reference(value) {
			start := i + len(user) + 1
			sc.add(start, start+end, urlRule, genuine(value) && remote(tail[end+1:]))
		}
	}
}

func remote(address string) bool {
	host := address[:skip(address, 0, word)]
	return strings.Contains(host, ".") && !strings.HasPrefix(host, "127.") && !strings.Contains(host, "example")
}

// passwordFlags are the short flags that take a password, with their programs.
var passwordFlags = [...]struct {
	program, flag string
	glued         bool // the value follows with no space
	paired        bool // the value is user:password
}{
	{"mysql", "-p", true, false},
	{"mariadb", "-p", true, false},
	{"sshpass", "-p", false, false},
	{"login", "-p", false, false},
	{"mongo", "-p", false, false},
	{"redis-cli", "-a", false, false},
	{"sqlcmd", "-P", false, false},
	{"zip", "-P", false, false},
	{"7z", "-p", true, false},
	{"ldap", "-w", false, false},
	{"ipmitool", "-P", false, false},
	{"mosquitto", "-P", false, false},
	{"unrar", "-p", true, false},
	{"openssl enc", "-k", false, false},
	{"-keychain", "-p", false, false},
	{"security add-", "-w", false, false},
	{"http ", "-a", false, true},
	{"curl", "-su", false, true},
	{"curl", "-u", true, true},
	{"curl", "-u", false, true},
	{"curl", "--user", false, true},
}

// commandFlag finds a password behind a flag whose name does not give it away.
func (sc *scanner) commandFlag(start, end int) {
	s := sc.s
	inList := among(at(s, start-1), `"'`) && at(s, end) == s[start-1] && at(s, end+1) == ','
	if !is(at(s, start-1), blank) && !inList {
		return
	}
	for _, known := range passwordFlags {
		i := start + len(known.flag)
		if !strings.HasPrefix(s[start:], known.flag) || !known.glued && i != end {
			continue
		}
		command := strings.ReplaceAll(s[max(0, start-200):start], "\\\n", " ")
		if !strings.Contains(command[strings.LastIndexAny(command, "\n;|&")+1:], known.program) {
			continue
		}
		if inList && (known.glued || !among(at(s, skip(s, end+2, blank)), `"'`)) {
			continue
		} else if inList {
			i = skip(s, end+2, blank)
		} else if !known.glued {
			i = skip(s, i, blank)
		}
		from, to, ok := quoted(s, i)
		if !ok {
			from, to = i, bareEnd(s, i)
		}
		if colon := strings.IndexByte(s[from:to], ':'); known.paired && colon < 0 {
			continue
		} else if known.paired {
			from += colon + 1
		}
		if !reference(s[from:to]) {
			sc.add(from, to, passwordRule, false)
		}
	}
}

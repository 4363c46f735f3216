package secret

import "strings"

// vendor is a kind of key that says what it is by its prefix.
type vendor struct {
	prefix string
	rule   string
	length int   // the least number of characters after the prefix in a real key
	chars  class // what may follow the prefix
	live   bool  // false for test keys and for identifiers, which are harmless alone
}

const urlSafe = alnum | joiner

// vendors is searched in order, so a longer prefix stands before a shorter one.
var vendors = [...]vendor{
	{"sk-ant-", "anthropic", 80, urlSafe, true},
	{"sk-or-", "openrouter", 64, urlSafe, true},
	{"sk-proj-", "openai", 40, urlSafe, true},
	{"sk-", "sk-key", 32, urlSafe, true},
	{"sk_live_", "stripe", 24, alnum, true},
	{"rk_live_", "stripe", 24, alnum, true},
	{"sk_test_", "stripe", 24, alnum, false},
	{"rk_test_", "stripe", 24, alnum, false},
	{"sk_", "sk-key", 32, urlSafe, true},
	{"whsec_", "stripe", 32, alnum | base64, true},
	{"github_pat_", "github", 70, urlSafe, true},
	{"ghp_", "github", 36, urlSafe, true},
	{"gho_", "github", 36, urlSafe, true},
	{"ghu_", "github", 36, urlSafe, true},
	{"ghs_", "github", 36, word, true},
	{"ghr_", "github", 36, urlSafe, true},
	{"glpat-", "gitlab", 20, word, true},
	{"gldt-", "gitlab", 20, word, true},
	{"glrt-", "gitlab", 20, word, true},
	{"glptt-", "gitlab", 40, word, true},
	{"AKIA", "aws", 16, upper | digit, true},
	{"ASIA", "aws", 16, upper | digit, false},
	{"ABSK", "aws-bedrock", 100, alnum | base64, true},
	{"AIza", "google", 35, urlSafe, true},
	{"GOCSPX-", "google", 28, urlSafe, true},
	{"ya29.", "google", 50, word, true},
	{"LTAI", "alibaba", 12, alnum, true},
	{"AKID", "tencent", 32, alnum, true},
	{"AKLT", "volcengine", 40, urlSafe, true},
	{"bce-v3", "baidu", 60, urlSafe | base64, true},
	{"xoxb-", "slack", 40, urlSafe, true},
	{"xoxp-", "slack", 40, urlSafe, true},
	{"xapp-", "slack", 40, urlSafe, true},
	{"xox", "slack", 40, word, false},
	{"hooks.slack.com", "slack-webhook", 50, urlSafe | base64, true},
	{"npm_", "npm", 36, alnum, true},
	{"pypi-AgE", "pypi", 50, urlSafe, true},
	{"rubygems_", "rubygems", 48, alnum, true},
	{"dckr_pat_", "docker", 27, urlSafe, true},
	{"hf_", "huggingface", 34, alnum, true},
	{"gsk_", "groq", 48, alnum, true},
	{"xai-", "xai", 70, urlSafe, true},
	{"pplx-", "perplexity", 48, alnum, true},
	{"r8_", "replicate", 37, alnum, true},
	{"nvapi-", "nvidia", 60, urlSafe, true},
	{"tvly-", "tavily", 32, urlSafe, true},
	{"lsv2_", "langsmith", 40, urlSafe, true},
	{"SG.", "sendgrid", 60, word, true},
	{"xkeysib-", "brevo", 64, urlSafe, true},
	{"shpat_", "shopify", 32, alnum, true},
	{"shpss_", "shopify", 32, alnum, true},
	{"sq0atp-", "square", 22, urlSafe, true},
	{"sq0csp-", "square", 43, urlSafe, true},
	{"dop_v1_", "digitalocean", 64, alnum, true},
	{"doo_v1_", "digitalocean", 64, alnum, true},
	{"dapi", "databricks", 32, urlSafe, true},
	{"dp.pt.", "doppler", 40, alnum, true},
	{"dp.st.", "doppler", 40, word, true},
	{"hvs.", "vault", 24, urlSafe, true},
	{"glsa_", "grafana", 40, urlSafe, true},
	{"glc_", "grafana", 32, alnum | base64, true},
	{"sntrys_", "sentry", 60, urlSafe | base64, true},
	{"sntryu_", "sentry", 64, alnum, true},
	{"sbp_", "supabase", 40, urlSafe, true},
	{"sb_secret_", "supabase", 30, urlSafe, true},
	{"lin_api_", "linear", 40, alnum, true},
	{"ntn_", "notion", 40, alnum, true},
	{"figd_", "figma", 40, urlSafe, true},
	{"PMAK-", "postman", 59, urlSafe, true},
	{"ATATT3", "atlassian", 100, urlSafe | base64, true},
	{"pul-", "pulumi", 40, alnum, true},
	{"pscale_", "planetscale", 36, word, true},
	{"tskey-", "tailscale", 30, urlSafe, true},
	{"NRAK-", "new-relic", 27, alnum, true},
	{"AGE-SECRET-KEY-1", "age", 58, upper | digit, true},
}

// idPrefixes start random words that name a thing and grant nothing.
const idPrefixes = " sha1 sha256 sha384 sha512 md5 call toolu srvtoolu msg req resp chatcmpl cmpl run thread file evt id pk "

// shortestToken is the length below which a word is not looked at.
const shortestToken = 11

// token looks in one word for secrets that can be told by their shape.
func (sc *scanner) token(start, end int) {
	s := sc.s
	for i := start; i < end; i = skip(s, skip(s, i, alnum), joiner|dot) {
		if i < sc.shaped {
			continue
		}
		escaped := at(s, i-1) == '%' && i+2 < end // as in "Bearer%20sk-…"
		if !sc.vendorKey(i) && !(escaped && sc.vendorKey(i+2)) && !sc.webToken(i) {
			sc.randomToken(i)
		}
	}
}

func (sc *scanner) addShaped(start, end int, rule string, certain bool) bool {
	sc.add(start, end, rule, certain)
	sc.shaped = end
	return true
}

// longestKey bounds how far a rule reads before it decides.
const longestKey = 256

func (sc *scanner) vendorKey(start int) bool {
	if sc.prefixes[sc.s[start]]>>(at(sc.s, start+1)%64)&1 == 0 {
		return false
	}
	s := sc.s[start:min(len(sc.s), start+longestKey)]
	for i := range vendors {
		v := &vendors[i]
		if v.prefix[0] != s[0] || !strings.HasPrefix(s, v.prefix) {
			continue
		}
		body := strings.TrimRight(s[len(v.prefix):skip(s, len(v.prefix), v.chars)], ".")
		// A key that was cut short or made up is masked too, but "sk-learn" is not.
		whole := len(body) >= v.length && has(body, digit|upper)
		partial := len(body) >= 8 && is(v.prefix[len(v.prefix)-1], joiner) && (random(body) ||
			v.prefix[0] == 's' && has(body, digit|upper) || len(body) >= 20 && only(body, alnum))
		if !whole && !partial {
			continue
		}
		end := skipBack(sc.s, skip(sc.s, start+len(v.prefix), v.chars), dot)
		return sc.addShaped(start, end, v.rule, v.live && whole && genuine(body))
	}
	return false
}

// webToken finds a JWT, whole or cut. None is certain, since tests and manuals
// are full of expired ones.
func (sc *scanner) webToken(start int) bool {
	if !strings.HasPrefix(sc.s[start:], "eyJ") {
		return false
	}
	s := sc.s[start:min(len(sc.s), start+8*longestKey)]
	if header := skip(s, 0, urlSafe); header < 12 || at(s, header) != '.' || !is(at(s, header+1), word) {
		return false
	}
	return sc.addShaped(start, skipBack(sc.s, skip(sc.s, start, word), dot), "jwt", false)
}

// randomToken finds the keys of vendors that are not in the table: a random
// string behind a short prefix, or soon after a word such as "key".
func (sc *scanner) randomToken(start int) {
	s := sc.s
	if part := s[start:skip(s, start, alnum)]; len(part) >= 30 && len(part) <= longestKey && is(at(s, start-1), joiner) {
		prefix := s[skipBack(s, start-1, alnum) : start-1]
		if len(prefix) >= 2 && len(prefix) <= 12 && has(part, upper) && has(part, lower) && random(part) && !sc.identifier(start) {
			sc.addShaped(start, skip(s, start, urlSafe), randomRule, false)
			return
		}
	}
	if sc.hint > 0 && start >= sc.hint && start-sc.hint < 60 && !strings.Contains(s[sc.hint:start], "\n") && !is(at(s, start-1), word) {
		end := skip(s[:min(len(s), start+longestKey)], start, urlSafe|base64)
		value := s[start:end]
		if len(value) >= 24 && has(value, digit) && has(value, upper) && has(value, lower) && random(value) &&
			!strings.Contains(strings.TrimRight(value, "="), "=") && !sc.identifier(start) {
			sc.addShaped(start, skip(s, end, urlSafe|base64), randomRule, false)
		}
	}
}

// identifier reports whether the word around offset i is a checksum or an id.
func (sc *scanner) identifier(i int) bool {
	from := max(0, i-longestKey)
	s := sc.s[from:min(len(sc.s), i+longestKey)]
	start := skipBack(s, i-from, urlSafe|base64)
	start = skip(s, start, base64)
	return listed(s[start:skip(s, start, alnum)], idPrefixes) || strings.HasSuffix(s[:start], "h1:")
}

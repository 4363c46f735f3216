package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	hexDigits = "0123456789abcdef"
	base62    = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// generate returns the same random string for the same seed.
func generate(seed uint64, alphabet string, n int) string {
	source := rand.New(rand.NewPCG(seed, 1))
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(out)
}

func vendorKeys(seed uint64) map[string]string {
	return map[string]string{
		"sk-key":      "sk-" + generate(seed, hexDigits, 32),
		"anthropic":   "sk-" + "ant-api03-" + generate(seed, base62+"-_", 93) + "AA",
		"openai":      "sk-" + "proj-" + generate(seed, base62+"-_", 120),
		"github":      "ghp" + "_" + generate(seed, base62, 36),
		"aws":         "AK" + "IA" + generate(seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 16),
		"google":      "AI" + "za" + generate(seed, base62, 35),
		"stripe":      "sk" + "_live_" + generate(seed, base62, 24),
		"huggingface": "hf" + "_" + generate(seed, base62[10:], 34),
		"slack":       "xox" + "b-" + generate(seed, "0123456789", 12) + "-" + generate(seed+1, "0123456789", 12) + "-" + generate(seed, base62, 24),
	}
}

func TestVendorKeysAreMaskedWhereverTheyStand(t *testing.T) {
	places := []string{"%s", "use %s for this", "我的key是%s，帮我配一下", "用这个%s。", `{"out":"a\n%s\n"}`, "?q=Bearer%%20%s&x=1", "+\tx := f(`%s`)", "--with=%s."}
	for seed := range uint64(200) {
		for _, key := range vendorKeys(seed) {
			for _, place := range places {
				if got, want := secret.Mask(fmt.Sprintf(place, key)), fmt.Sprintf(place, secret.Marker); got != want {
					t.Fatalf("%s: got %q, want %q", key, got, want)
				}
			}
		}
	}
}

func TestPlainValuesAreMaskedByTheirNames(t *testing.T) {
	for _, place := range []string{
		"DB_PASSWORD=%s", "export API_TOKEN=%s", "export API_TOKEN='%s'", "PGPASSWORD=%s psql", "STRIPE_KEY=%s", "db_pass = %s\r\n",
		"password: %s", "  password: %s # the database", "  - DB_PASSWORD=%s", "client_secret: %s", "spring.datasource.password=%s",
		"password: |\n  %s", "- name: DB_PASSWORD\n  value: %s", `{"password":"%s"}`, `{\"apiKey\": \"%s\"}`, `{"name":"API_TOKEN","value":"%s"}`,
		`const apiKey = "%s";`, `const apiKey: string = '%s'`, `var password string = "%s"`, `token := "%s"`, `connect(password="%s")`,
		`os.environ["API_KEY"] = "%s"`, `os.Setenv("API_KEY", "%s")`, `process.env.TOKEN || "%s"`, `ds.setPassword("%s")`, `'secret' => '%s',`,
		"API_KEY =\n    \"%s\"", `if password == "%s":`, "<password>%s</password>", `<add key="password" value="%s"/>`, `$env:API_KEY = "%s"`,
		"tool --password %s --verbose", "tool --api-key=%s", "mysql -u root -p%s shop", "sshpass -p '%s' ssh host", "curl -u bob:%s localhost",
		"Server=db;Password=%s;Port=1", "https://host/?a=1&access_token=%s&b=2", "//registry/:_authToken=%s",
		"postgres://bob:%s@db/shop", "redis://:%s@db:6379", "Authorization: Bearer %s", `-H "authorization: Basic %s"`, "X-Api-Key: %s", "Cookie: sid=%s",
		"the password is %s.", "My password for the staging db is %s, thanks", "the password is `%s`", "**Password:** %s",
		"密码是%s，别告诉别人", "数据库密码：%s", "密码是 “%s”", "把密码改成%s", "password 是 %s", "CREATE USER bob PASSWORD '%s';",
	} {
		for _, value := range []string{"hunter22", "sunshine", "S3cr3t!pw", "CANARY_7f3a", "canary-in-a-mine", generate(1, hexDigits, 40)} {
			if got, want := secret.Mask(fmt.Sprintf(place, value)), fmt.Sprintf(place, secret.Marker); got != want {
				t.Errorf("%s: got %q, want %q", value, got, want)
			}
		}
	}
}

func TestOtherSecretsAreMasked(t *testing.T) {
	jwt := "eyJ" + generate(1, base62, 33) + ".eyJ" + generate(2, base62, 60) + "." + generate(3, base62, 43)
	for place, value := range map[string]string{
		"got %s back":                      jwt,
		"cut short: %s":                    jwt[:50],
		"try %s":                           "sk-" + "canary-0001",
		"from a new vendor: %s":            "acme_" + generate(4, base62, 40),
		"paste %s into the form":           generate(10, base62, 32),
		"the aws secret I use here is: %s": generate(5, base62+"+/", 40),
		"我的密钥在这里 %s":                       generate(6, base62, 32),
		"password: %s":                     "correct horse battery staple",
		`password = "%s"`:                  "correct horse battery staple",
		"密码 %s":                            "123456",
		"machine a login b password %s":    "hunter22",
		"ENV API_TOKEN %s":                 "abc12345",
		"mysql://bob:%s@db/shop":           "p@ss/w0rd",
		"https://%s@host/repo.git":         generate(7, hexDigits, 40),
		"DB_PASSWORD=%s":                   "pa$$(w0rd",
		"API_TOKEN=%s":                     "3f2504e0-4f89-41d3-9a0c-0305e82c3301",
	} {
		got := secret.Mask(fmt.Sprintf(place, value))
		if want := fmt.Sprintf(place, secret.Marker); strings.Replace(got, "acme_", "", 1) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, s := range []string{
		"token = getToken()", "token := next", "const apiKey = supplied", "cfg.ClientAuth = RequireAnyClientCert", "token = tokens[i]", "self.password = password", "Password: cfg.Password,", "password: string;",
		"login(user, password=password, token=tok)", "apiKey: process.env.API_KEY", "secret = await vault.read(name)", "token: accessToken",
		"API_KEY=${API_KEY}", "API_KEY=$KEY", "TOKEN=$(cat token)", "token: ${{ secrets.TOKEN }}", "API_KEY=<your key>", "API_KEY=", `password = ""`,
		`API_KEY = os.environ["API_KEY"]`, `"password": "Enter your password"`, `key: "user_name"`, "max_tokens: 40960000", `token_url = "https://host/token"`,
		"password_file: /run/secrets/db", "apiKeyEnv: DEEPSEEK_API_KEY", `Authorization: Bearer ${token}`, `"Authorization": "Bearer " + token`,
		"the password is required", "the password is stored in the vault", "the token is expired", "Fix the password reset page", "密码是必填的", "token: 已过期",
		"--- PASS: TestLogin2 (0.00s)", "PASS src/app2.test.ts", "PWD=/home/bob", "id-token: write", "author: Somebody2", "bypass = checks22",
		"commit " + generate(1, hexDigits, 40), "cache_key = \"" + generate(1, hexDigits, 64) + `"`, "key: 3f2504e0-4f89-41d3-9a0c-0305e82c3301",
		`"integrity": "sha512-` + generate(1, base62, 86) + `=="`, "go-keyring v1.0.0 h1:" + generate(1, base62, 43) + "=", "toolu_" + generate(1, base62, 32),
		"pip install sk-learn", "testInt8x16ConvertToInt16", "filter(api_key=api_key).exists()", "rewriteValueAMD64_OpAMD64VPERMI2PSMasked512", "/Users/Bob/.cache/" + generate(2, hexDigits, 64) + "/Main.class",
		"task-2024-01-01-cleanup-of-the-old-jobs", "hf_hub_download(repo)", "npm_config_registry", "mkdir -p build", "mysql -p shop",
		"http://localhost:3000/@vite/client", "git@host:org/repo.git", "ssh://git@host:22/repo", "postgres://bob:${PASSWORD}@db", "internal/secret/token.go:12:3: undefined: x",
		"if (token === '--json') {", "ok ? 'pass' : 'fail'", "the `--token` flag", "the auth token file", "rows are identified by position in the list",
		`login(user, password)`, `connect(host, "utf-8")`, "| password | string | The user's password |", "| Name | Tokens |\n|---|---|\n| a | 120000 |",
		"import a from '@/hooks/useOrderHistory2'", "https://host/docs/hooks/use-effect", "https://host/?key=name&page=2", "echo $PW | sudo -S true",
		"kind: ConfigMap\ndata:\n  mode: production", "the seed data for the tests has rows that are not from any real shop with orders",
		"const begin = \"-----BEGIN RSA PRIVATE KEY-----\"\nfunc parse(data []byte) error {\n",
	} {
		if got := secret.Mask(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

// privateKey returns the lines of a PEM block that is as random as a key.
func privateKey() []string {
	body := base64.StdEncoding.EncodeToString([]byte(generate(9, base62+"\x00\x81\xc3\xff\xe7", 48*20+7)))
	lines := []string{"-----BEGIN RSA " + "PRIVATE KEY-----"}
	for ; len(body) > 64; body = body[64:] {
		lines = append(lines, body[:64])
	}
	return append(lines, body, "-----END RSA "+"PRIVATE KEY-----")
}

func TestPrivateKeysAreMaskedWholeOrCut(t *testing.T) {
	key := privateKey()
	for name, lines := range map[string][]string{"whole": key, "head": key[:5], "tail": key[15:], "middle": key[3:8]} {
		var numbered []string
		for i, line := range lines {
			numbered = append(numbered, fmt.Sprintf("%6d\t%s", i+1, line))
		}
		escaped, _ := json.Marshal(strings.Join(lines, "\n") + "\n")
		for _, s := range []string{
			strings.Join(lines, "\n"), strings.Join(lines, "\r\n"), "+" + strings.Join(lines, "\n+"), "-" + strings.Join(lines, "\n-"),
			strings.Join(numbered, "\n"), "keys/id:" + strings.Join(lines, "\nkeys/id:"), string(escaped), `"` + strings.Join(lines, "\\n\" +\n\"") + `\n"`,
		} {
			got := secret.Mask(s)
			for _, line := range lines {
				if !strings.HasPrefix(line, "-----") && strings.Contains(got, line[2:10]) {
					t.Fatalf("%s: %s is left in\n%s", name, line, got)
				}
			}
		}
	}
}

func TestOnlyRealCredentialsAreCertain(t *testing.T) {
	for rule, key := range vendorKeys(3) {
		want := secret.Match{Rule: rule, Value: key, Line: 2, Certain: true}
		if got := secret.Find("# keys\nAPI_KEY=" + key); len(got) != 1 || got[0] != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	random := generate(8, base62, 32)
	for s, want := range map[string]bool{
		strings.Join(privateKey(), "\n"):                  true,
		`client_secret = "` + random + `"`:                true,
		"postgres://bob:" + random + "@db.acme.io/shop":   true,
		"postgres://bob:" + random + "@localhost/shop":    false,
		"postgres://user:password1@db.acme.io/shop":       false,
		`fakeApiKey = "` + random + `"`:                   false,
		`secret = "` + random + `"`:                       false,
		"DB_PASSWORD=hunter22":                            false,
		"API_KEY=sk-" + strings.Repeat("x", 32):           false,
		"API_KEY=sk-" + "your-api-key-goes-right-here-01": false,
		"sk-" + "1234567890abcdef1234567890abcdef":        false,
		"API_KEY=sk" + "_test_" + random:                  false,
		"AK" + "IAIOSFODNN7EXAMPLE":                       false,
		"-----BEGIN " + "PRIVATE KEY-----\nMIIEvQ\n":      false,
	} {
		if got := secret.Find(s); len(got) != 1 || got[0].Certain != want {
			t.Errorf("%q: got %v, want one match with Certain %v", s, got, want)
		}
	}
}

func TestACutNeverShowsPartOfASecret(t *testing.T) {
	key, padding := vendorKeys(1)["github"], strings.Repeat("页 x\n", 5000)
	long := "eyJ" + generate(1, base62, 30) + "." + generate(2, base62, 20_000)
	for n := range 60 {
		if got, want := secret.Head("a "+key+" "+padding, n), text.Head("a [masked] "+padding, n); got != want {
			t.Fatalf("Head: got %q, want %q", got, want)
		}
		if got, want := secret.Tail(padding+key+" z", n), text.Tail(padding+"[masked] z", n); got != want {
			t.Fatalf("Tail: got %q, want %q", got, want)
		}
		if got, want := secret.Tail(long+" z", n), text.Tail("[masked] z", n); got != want {
			t.Fatalf("Tail of a long token: got %q, want %q", got, want)
		}
	}
}

func TestCredentialFile(t *testing.T) {
	for want, files := range map[bool]string{
		true:  `.env app/.env.local prod.env .ENV .env.bak .env. id_rsa keys/id_ed25519 tls/server.key a.pem .npmrc /home/b/.aws/config C:\Users\b\.ssh\work secrets.yaml .git-credentials`,
		false: `.env.example .env.sample example.env id_rsa.pub env.go secrets.go credentials.ts key.go README.md src/secret/names.go .envoy/a.yaml .env/lib/site.py`,
	} {
		for file := range strings.FieldsSeq(files) {
			if secret.CredentialFile(file) != want {
				t.Errorf("%s: want %v", file, want)
			}
		}
	}
}

func checkMask(t interface{ Fatalf(string, ...any) }, s string) {
	masked := secret.Mask(s)
	if again := secret.Mask(masked); again != masked {
		t.Fatalf("%q became %q, then %q", s, masked, again)
	}
	if strings.Count(masked, "\n") != strings.Count(s, "\n") {
		t.Fatalf("%q became %q, with other lines", s, masked)
	}
	if found := secret.Find(s); len(found) > 0 && masked == s {
		t.Fatalf("%q holds %v, and is not masked", s, found)
	}
}

func TestMaskKeepsLinesAndIsIdempotent(t *testing.T) {
	pieces := append(privateKey()[:2], "-----END "+"PRIVATE KEY-----", vendorKeys(1)["sk-key"], secret.Marker, "password", "API_KEY", "token", "Cookie", "Authorization",
		"Bearer ", "value", "密码", "是", " is ", "=", ":", " ", "\n", "\r\n", `\n`, `\`, `"`, "'", "://", "@", "hunter22", "a", "-", "|", "(", "<", ">", "mysql -p", "curl -u ",
		"\x1b[1m", "\x1b", "login(", ",", ")", "echo ", " | sudo -S", "kind: Secret\n", "data:\n", `"data":{`, "  ", "|--", "@tcp(", "/hook/", "?key=")
	rapid.Check(t, func(t *rapid.T) {
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12), 50, 50).Draw(t, "texts") {
			checkMask(t, strings.Join(parts, ""))
		}
	})
}

func FuzzMask(f *testing.F) {
	for _, seed := range []string{"password: |\n  a1b2c3", `{"token":"abc\"defg"}`, "密码是“abc”", "kind: Secret\ndata:\n a: b\n\"data\":{\"a\":\"b\"}", "|token|\n|--|\n|a|", "a:b@tcp(c)", "x://a:b@c", "curl -u a:b", strings.Join(privateKey()[:2], "\n")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) { checkMask(t, s) })
}

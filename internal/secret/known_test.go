package secret_test

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spotter/internal/secret"
	"spotter/internal/store"
)

func learnFolder(t *testing.T, files map[string]string) (root string) {
	root = filepath.Join(t.TempDir(), "petshop")
	for name, content := range files {
		if err := store.Write(filepath.Join(root, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	secret.LearnFiles(secret.Search(root)...)
	return root
}

func TestValuesOfCredentialFilesAreMaskedAnywhere(t *testing.T) {
	key := generate(77, hexDigits, 32)
	learnFolder(t, map[string]string{
		".env": "\ufeffexport SMTP_PASS='gooseberry' # mail\r\nWIDGET=quiet-orange-otter\r\nPIN=4821\r\n# OLD_TOKEN=retired-77\r\nMAPS_KEY=" + key +
			"\r\nDATABASE_URL=postgres://app:we%26ird9@db/shop\r\nNODE_ENV=production\r\nAI_MODEL=gpt-4o-mini\r\nDB_PASSWORD=postgres\r\nMQ_PASSWORD=petshop\r\n",
		"apps/api/.env.local":       `HOOK_SECRET="two words\here"`,
		"config/secrets.yml":        "production:\n  signing: tangerine-42\n",
		"config/master.key":         "lonely-value-5\n",
		".pgpass":                   "db:5432:*:app:elderflower\n",
		".env.example":              "API_KEY=sample-value-1",
		"node_modules/library/.env": "API_KEY=library-value-1",
	})
	for _, value := range []string{
		"gooseberry", "quiet-orange-otter", "retired-77", key, key[:20], "we&ird9", "we%26ird9", `two words\here`, `two words\\here`,
		"tangerine-42", "lonely-value-5", "elderflower", base64.RawStdEncoding.EncodeToString([]byte("gooseberry")),
	} {
		s := "ValueError: cannot use '" + value + "' here"
		for _, got := range []string{secret.Mask(s), secret.MaskKnown(s), secret.Head(s, 99), secret.Tail(s, 99)} {
			if got != "ValueError: cannot use '[masked]' here" {
				t.Errorf("%s: got %q", value, got)
			}
		}
	}
	if got := secret.Mask("PIN=4821 at line 4821"); got != "PIN=[masked] at line 4821" {
		t.Errorf("got %q", got)
	}
	const ordinary = "production gpt-4o-mini postgres petshop gooseberryish sample-value-1 library-value-1"
	if got := secret.Mask(ordinary); got != ordinary {
		t.Errorf("got %q", got)
	}
}

func TestAReplacedValueStaysKnown(t *testing.T) {
	root := learnFolder(t, map[string]string{".env": "API_TOKEN=first-walrus"})
	if err := store.Write(filepath.Join(root, ".env"), []byte("API_TOKEN=second-walrus")); err != nil {
		t.Fatal(err)
	}
	secret.LearnFiles(secret.FilesIn(root)...)
	if got := secret.Mask("first-walrus, second-walrus"); got != "[masked], [masked]" {
		t.Errorf("got %q", got)
	}
}

// The environment is read once, so it takes a process of its own.
func TestValuesOfSecretVariablesAreMasked(t *testing.T) {
	if os.Getenv("ACME_KEY") == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ACME_KEY=plain-badger", "GH_PAT=plain-heron", "REDIS_URL=redis://:plain-stoat@cache",
			"MY_LLM=plain-marten", "EDITOR=plain-editor", "GIT_CONFIG_KEY_0=safe.directory", "APP_CREDENTIALS="+os.TempDir()+"/.")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
		return
	}
	secret.LearnVariable("MY_LLM")
	kept := "plain-editor safe.directory " + os.TempDir() + "/."
	if got := secret.Mask("plain-badger plain-heron plain-stoat plain-marten " + kept); got != strings.Repeat("[masked] ", 4)+kept {
		t.Errorf("got %q", got)
	}
}

func TestCommandsThatPrintASecret(t *testing.T) {
	for want, commands := range map[bool][]string{
		true: {
			"op read op://dev/db/password", "kubectl -n shop get secret db -o yaml", "kubectl get secret/db", "heroku auth:token", "gh auth token",
			"/usr/bin/security find-generic-password -w -s db", "aws --profile a secretsmanager get-secret-value", "sudo pass mail/work",
			"gcloud secrets versions access latest", "vault kv get secret/db", "printenv ACME_KEY", "echo ${API_TOKEN:0:8}", "$env:DB_PASSWORD",
		},
		false: {
			"kubectl get pods", "kubectl describe secret db", "gh auth status", "op read --help", "vault status", "grep -r get secret", "aws s3 ls",
			"echo ${API_TOKEN:+set}", "echo ${#API_TOKEN}", "echo $key $PWD", "printenv PATH", "terraform output", "git config",
		},
	} {
		for _, command := range commands {
			if secret.PrintedBy(strings.Fields(command)) != want {
				t.Errorf("%s: want %v", command, want)
			}
		}
	}
}

func TestPublicKeysAreToldFromSecretOnes(t *testing.T) {
	jwt := func(claims string) string {
		encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
		return encode(`{"alg":"HS256","typ":"JWT"}`) + "." + encode(claims) + "." + generate(5, base62, 43)
	}
	google := vendorKeys(3)["google"]
	for s, want := range map[string]bool{
		"const config = {\n  apiKey: \"" + google + "\",\n  authDomain: \"shop.firebaseapp.com\",\n}": false,
		"FirebaseOptions(\n  apiKey: '" + google + "',\n  appId: '1:2:web:3')":                        false,
		"VITE_FIREBASE_API_KEY=" + google:                                                             false,
		`"api_key": [{"current_key": "` + google + `"}]`:                                              false,
		"FIREBASE_AUTH_DOMAIN=shop\nGEMINI_API_KEY=" + google:                                         true,
		`apiKey: "` + google + `"`:                                                                    true,
		"SUPABASE_API_KEY=" + jwt(`{"iss":"supabase","role":"anon"}`):                                 false,
		`createClient(url, "` + jwt(`{"iss":"supabase","role":"service_role"}`) + `")`:                true,
		"ANON_KEY=" + jwt(`{"iss":"supabase","role":"service_role"}`):                                 true,
		"SERVICE_KEY=" + jwt(`{"iss":"supabase-demo","role":"service_role"}`):                         false,
		`apiKey: "pk` + "_live_" + generate(8, base62, 32) + `"`:                                      false,
	} {
		if got := secret.Find(s); len(got) != 1 || got[0].Certain != want {
			t.Errorf("%q: got %v, want one match with Certain %v", s, got, want)
		}
	}
}

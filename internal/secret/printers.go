package secret

import (
	"path"
	"slices"
	"strings"
)

// printers are the commands whose job is to print a secret: a program, and
// words that its arguments hold in this order. "|" joins alternatives.
const printers = `
op read|inject
op item|document get
bw get|list|unlock|export
bws secret get|list
lpass show
rbw get
pass show|otp|grep
gopass show|cat|otp
keepassxc-cli show|export
keyring get
secret-tool lookup|search
security find-generic-password|find-internet-password|dump-keychain
vault|bao read|print|unwrap|login
vault|bao kv get
vault|bao token create
doppler secrets
infisical secrets|export
chamber read|env|export
sops -d|--decrypt|decrypt
age -d|--decrypt
gpg|gpg2 -d|--decrypt|--export-secret-keys
ansible-vault view
dotenvx get|keypair
rails credentials:show
kubectl|oc|k get secret|secrets
kubectl|oc|k view-secret|--raw|--show-token
kubectl|oc|k create token
oc whoami -t
helm get values
aws get-secret-value|batch-get-secret-value|--with-decryption|get-login-password|get-authorization-token|export-credentials
aws get-session-token|assume-role|create-access-key|get-token|generate-db-auth-token
aws configure get aws_secret_access_key|aws_session_token
aws kms decrypt
gcloud print-access-token|print-identity-token|get-key-string
gcloud secrets access
az get-access-token|create-for-rbac|show-connection-string|list-keys
az keyvault secret show|download
az keys|credential|appsettings list|show|reset
heroku auth:token|config|config:get|pg:credentials:url|redis:credentials|authorizations:create
gh|glab auth token|--show-token|-t
fly|flyctl auth token
fly|flyctl tokens create
netlify env:get|env:list
railway variables
firebase functions:secrets:access|login:ci
supabase api-keys
npm token create
terraform|tofu output -raw|-json|--raw|--json
pulumi --show-secrets
git credential fill
docker swarm join-token
kubeadm token create|list
wg genkey|genpsk|showconf
nmcli --show-secrets
openssl rand
`

// PrintedBy reports whether a simple command prints a secret, which may look
// like any other text. Arguments known only at run time are as typed.
func PrintedBy(args []string) bool {
	for len(args) > 1 && listed(args[0], " sudo npx bunx ") {
		args = args[1:]
	}
	program := strings.TrimSuffix(path.Base(args[0]), ".exe")
	switch {
	case slices.Contains(args, "--help"):
		return false
	case program == "printenv":
		return slices.ContainsFunc(args[1:], secretVariable)
	case listed(program, " echo printf write-output write-host "), hasPrefixFold(program, "$env:"):
		return slices.ContainsFunc(args, expandsSecret)
	case program == "pass" && len(args) == 2 && strings.Contains(args[1], "/"):
		return true
	case strings.HasPrefix(program, "docker-credential-"), strings.HasPrefix(program, "git-credential-"):
		return slices.Contains(args, "get")
	}
	for row := range strings.Lines(printers) {
		if programs, words, _ := strings.Cut(row, " "); oneOf(program, programs) && holdsInOrder(args[1:], strings.Fields(words)) {
			return true
		}
	}
	return false
}

func oneOf(w, alternatives string) bool { return strings.Contains("|"+alternatives+"|", "|"+w+"|") }

func holdsInOrder(args, wanted []string) bool {
	for _, arg := range args {
		kind, _, _ := strings.Cut(arg, "/") // as in secret/db
		if len(wanted) > 0 && oneOf(kind, wanted[0]) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// expandsSecret reports whether a word holds the value of a secret's variable,
// rather than its length or whether it is set.
func expandsSecret(arg string) bool {
	for _, rest := range strings.Split(arg, "$")[1:] {
		start, _ := after(rest, 0, "{env:", "env:", "{")
		end := skip(rest, start, alnum|joiner)
		if _, presence := after(rest, end, ":+", "+"); !presence && !has(rest[start:end], lower) && secretVariable(rest[start:end]) {
			return true
		}
	}
	return false
}

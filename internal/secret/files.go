package secret

import (
	"path"
	"strings"
)

const (
	credentialNames = " .envrc .npmrc .yarnrc.yml .pypirc .netrc _netrc .pgpass pgpass.conf .my.cnf .htpasswd .git-credentials .dockercfg .s3cfg .boto " +
		".vault-token .dev.vars .flaskenv .secrets credentials kubeconfig auth.json .claude.json .bash_history .zsh_history "
	credentialExtensions = " .env .pem .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .keytab .tfvars .tfstate .ovpn .secret "
	dataExtensions       = " .json .yaml .yml .toml .ini .xml .properties .conf .txt .csv .db "
	credentialFolders    = " .ssh .aws .gnupg .kube .azure .password-store .secrets "
	templateWords        = " example sample template dist tpl tmpl "
)

// CredentialFile reports whether a file exists to hold credentials, going by
// its path. Templates such as .env.example and public keys do not count.
func CredentialFile(file string) bool {
	// Windows ignores letter case, and dots and spaces at the end of a name.
	file = strings.TrimRight(strings.ToLower(strings.ReplaceAll(file, `\`, "/")), ". ")
	folder, name := path.Split(file)
	name, _, _ = strings.Cut(name, ":") // an NTFS stream
	name = strings.TrimSuffix(name, "~")
	for _, copied := range [...]string{".bak", ".backup", ".old", ".orig"} {
		name = strings.TrimSuffix(name, copied)
	}
	if strings.HasSuffix(name, ".pub") {
		return false
	}
	for part := range strings.SplitSeq(folder, "/") {
		if strings.HasPrefix(part, ".") && listed(part, credentialFolders) {
			return true
		}
	}
	for _, store := range [...]string{".docker/config.json", "gh/hosts.yml"} {
		if strings.HasSuffix("/"+file, "/"+store) {
			return true
		}
	}
	if !credentialName(name) {
		return false
	}
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if listed(part, templateWords) {
			return false
		}
	}
	return true
}

func credentialName(name string) bool {
	extension := path.Ext(name)
	if listed(name, credentialNames) || listed(extension, credentialExtensions) {
		return true
	}
	if _, ok := after(name, 0, ".env.", ".env-", ".env_"); ok {
		return true
	}
	if _, ok := after(name, 0, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"); ok {
		return extension == ""
	}
	_, ok := after(strings.TrimPrefix(name, "."), 0, "credentials.", "secrets.", "secret.", "client_secret",
		"service-account", "service_account", "serviceaccountkey", "application_default_credentials")
	return ok && listed(extension, dataExtensions)
}

package shell

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

// ghAPI lets through a GET, and a GraphQL query. With fields and no method, gh sends a POST.
func ghAPI(args []value) error {
	const u usage = `-i -HqtXfFp= --include --paginate --slurp --silent --verbose --header= --jq= --template= --method= --field=
		--raw-field= --preview= --hostname= --cache= /1`
	p, err := u.parse(args)
	if err != nil {
		return err
	}
	methods, fields := p.values("-X --method"), p.values("-f -F --field --raw-field")
	if len(p.operands) == 1 && p.operands[0].is("graphql") {
		if !all(fields, isQueryOrVariable) || !all(methods, func(v value) bool { return readingMethod(v) || v.is("POST") }) {
			return text.ShellForm.With("query")
		}
		return nil
	}
	if !all(methods, readingMethod) || len(fields) > 0 && len(methods) == 0 || slices.ContainsFunc(p.values("-H --header"), overridesMethod) {
		return text.ShellForm.With("--method GET")
	}
	return nil
}

func isQueryOrVariable(field value) bool {
	name, _, named := strings.Cut(field.lead, "=")
	if name != "query" {
		return named
	}
	return field.exact && !strings.HasPrefix(field.text, "query=@") && !strings.Contains(field.text, "mutation")
}

func readingMethod(method value) bool { return method.in("GET HEAD get") }

// overridesMethod includes a header whose name is not spelled out, or is in a file.
func overridesMethod(header value) bool {
	name, _, named := strings.Cut(header.lead, ":")
	return !named || strings.HasPrefix(name, "@") || strings.Contains(strings.ToLower(name), "method")
}

func isWebAddress(address value) bool {
	hasNoScheme := strings.Contains(address.lead, "/") && !strings.Contains(address.lead, ":/")
	if address.exact {
		hasNoScheme = !strings.Contains(address.text, ":/") // Curl takes one slash for two.
	}
	guessed := text.HasAnyPrefix(address.lead, "ftp.", "dict.", "ldap.", "imap.", "smtp.", "pop3.") || strings.ContainsAny(address.lead, "{[")
	return text.HasAnyPrefix(address.lead, "http://", "https://") || hasNoScheme && !guessed
}

func isStandardOutput(file value) bool { return file.in("- /dev/null /dev/stdout /dev/stderr") }

// curl lets through a GET whose answer goes to standard output.
func curl(args []value) error {
	const u usage = `-sSfLiIkvgGN46 -HAmwoDXuedr= --silent --show-error --fail --fail-with-body --location --include --head --insecure
		--verbose --globoff --get --no-buffer --compressed --no-progress-meter --http1.1 --http2 --retry-connrefused --retry-all-errors
		--header= --user-agent= --max-time= --connect-timeout= --retry= --retry-delay= --max-redirs= --write-out= --output=
		--dump-header= --request= --user= --referer= --range= --data= --data-urlencode= --resolve= --noproxy=`
	p, err := u.parse(args)
	writesFile := func(format value) bool { return !format.exact || text.HasAny(format.text, "%output", "@") }
	switch {
	case err != nil:
		return err
	case !all(p.values("-o -D --output --dump-header"), isStandardOutput), slices.ContainsFunc(p.values("-w --write-out"), writesFile):
		return text.ShellChangesFiles.With("curl")
	case !all(p.values("-X --request"), readingMethod), p.has("-d --data --data-urlencode") && !p.has("-G --get"),
		slices.ContainsFunc(p.values("-H --header"), overridesMethod):
		return text.ShellForm.With("--get")
	}
	return operandsAre(u, args, isWebAddress)
}

func wget(args []value) error {
	const u usage = "-qS -OTt= --quiet --spider --server-response --no-check-certificate --output-document= --timeout= --tries="
	if err := u.needs("-O --output-document --spider", args); err != nil {
		return err
	}
	if p, _ := u.parse(args); !all(p.values("-O --output-document"), isStandardOutput) { // It has parsed once already.
		return text.ShellChangesFiles.With("wget")
	}
	return operandsAre(u, args, isWebAddress)
}

// gitFetch lets through a fetch that moves only the remote's own branches.
func gitFetch(args []value) error {
	const u usage = "-qvptn --quiet --verbose --all --prune --tags --no-tags --dry-run --no-write-fetch-head --no-recurse-submodules"
	return operandsAre(u, args, func(v value) bool { return v.exact && !strings.Contains(v.text, ":") && v.text != "tag" })
}

package shell

import (
	"strings"

	"spotter/internal/text"
)

// pureReaders have no option or operand that changes anything.
const pureReaders = `ls cat head tail grep egrep fgrep wc echo pwd true false : nl cut tr stat du df diff diff3 cmp comm join
	paste tac rev fold fmt expand unexpand pr column colrm od hexdump hd strings readelf size jq seq expr factor numfmt tsort bc
	basename dirname realpath readlink pathchk which whereis type whoami id groups who w users logname tty uname arch nproc
	uptime free vmstat lscpu lsblk lsmod lsattr getfacl findmnt namei lsb_release sw_vers ps pgrep pidof pstree netstat printenv
	locale getconf getent cal yes sleep exit break continue dirs help dir vdir look md5sum sha1sum sha224sum sha256sum sha384sum
	sha512sum b2sum shasum md5 cksum sum base32 basenc zcat gzcat bzcat xzcat zgrep zipinfo envsubst shellcheck dpkg-query tokei
	locate tput dig nslookup host whois otool mdfind mdls system_profiler vm_stat pbpaste pdfinfo`

// readers only read as long as they keep to their usage.
var readers = []struct {
	names string
	usage usage
}{
	{"sort", `-bdfgiMhnRrVcCmsuz -ktS= --key= --field-separator= --buffer-size= --parallel= --reverse --numeric-sort --unique
		--human-numeric-sort --version-sort --general-numeric-sort --ignore-case --ignore-leading-blanks --stable --check?
		--zero-terminated --dictionary-order --month-sort --random-sort --merge --sort= --debug`},
	{"uniq", `-cdDiuz -fsw= --count --repeated --unique --ignore-case --zero-terminated --all-repeated? --group?
		--skip-fields= --skip-chars= --check-chars= /1`},
	{"rg", `* -nNilwFSsoUvcuHIaP -efgtTABCmMrjEd= --regexp= --glob= --iglob= --type= --replace= --files --hidden --no-heading
		!--pre !--hostname-bin`},
	{"ag", "* !--pager"},
	{"tree", "* !-oR"},
	{"file", "* -bi -mfeFP= !-C !--compile"},
	{"shuf", "-erz -in= --head-count= --input-range= --random-source="},
	{"base64", "-dDi -w= --decode --wrap= /1"},
	{"iconv", "-cls -ft= --from-code= --to-code= --list"},
	{"nm objdump", "* !--plugin"},
	{"lsof", "* !-D"},
	{"ss", "* !-KD !--kill !--diag"},
	{"top", "-bcH -dnopulw= /0"},
	{"bat batcat", "-pnAP -lr= --plain --number --style= --color= --language= --line-range="},
	{"eza exa lsd", "*"},
	{"ping", "-qn -cWit= /1"},
	{"man", "-kfw"},
	{"cloc", "--by-file --quiet --json --exclude-dir= --include-lang= --exclude-ext="},
	{"gofmt", "-ldse"},
	{"xmllint", "--noout --format --html --nonet --xpath="},
	{"yq", `-rcePjyYCMNSn -opI= --raw-output --compact-output --yaml-output --output-format= --input-format= --prettyPrint
		--no-colors --exit-status --indent=`},
	{"hostname", "-sfdiIA --fqdn --short /0"},
	{"ulimit", "-aHSnsuvcfdlmt /0"},
	{"umask", "-S /0"},
	{"alias history jobs mount trap hash wait ifconfig", "/0"},
	{"env", "-0i -u= /0"},
	{"xargs", "-0r -dnL= /0"},
	{"pkg-config", "--modversion --cflags --libs --exists --list-all --variable="},
}

// modal programs only read when they are given one of some options.
var modal = []struct {
	names string
	needs string
	usage usage
}{
	{"gzip gunzip bzip2 bunzip2 xz unxz", "-c -l -t --stdout --list --test", "-cltdkvqfn123456789 --stdout --list --test --decompress"},
	{"command", "-v -V", "+ -pvV"},
	{"patch", "--dry-run", "-RNs -pi= --dry-run"},
	{"node", "--check -c", "+ -c --check /1"},
	{"ruby", "-c", "+ -cw /1"},
	{"php", "-l -m -i", "+ -lmi /1"},
	{"dpkg", "-l -L -s -S --list --status --print-architecture", "-lLsS --list --status --print-architecture"},
	{"crontab", "-l", "-l /0"},
	{"shopt", "-p -q", "+ -pq"},
}

// reads returns why a program with these arguments may change something, or nil.
func reads(name string, args []value) error {
	if text.Among(name, pureReaders) || asksAbout(name, args) || checksFormat(family(name), args) {
		return nil
	}
	switch name {
	case "git":
		return git(args)
	case "node":
		if len(args) == 2 && args[0].in("-p --print") && args[1].exact && jsonField().MatchString(args[1].text) {
			return nil
		}
	case "curl":
		return curl(args)
	case "wget":
		return wget(args)
	case "awk", "gawk", "mawk", "nawk":
		return awk(args)
	case "test", "[":
		return test(args)
	case "printf":
		return printf(args)
	case "tar":
		return tar(args)
	case "unzip":
		return unzip(args)
	case "xxd":
		return xxd(args)
	case "date":
		return operandsAre("-uRj -I? -dr= --utc --date= --reference= --iso-8601? --rfc-3339= --rfc-email", args,
			func(v value) bool { return strings.HasPrefix(v.lead, "+") })
	case "less", "more": // An operand such as +!cmd is a command.
		return operandsAre("-NSRFX", args, func(v value) bool { return v.lead != "" && v.lead[0] != '+' })
	case "bash", "sh":
		if len(args) == 2 && args[0].is("-n") && args[1].exact && !strings.HasPrefix(args[1].text, "+") && args[1].operand {
			return nil
		}
	case "dd":
		return operandsAre("", args, func(v value) bool {
			key, _, _ := strings.Cut(v.lead, "=")
			return !v.many && text.Among(key, "if bs count skip status conv")
		})
	case "sysctl":
		return operandsAre("-an", args, func(v value) bool { return v.exact && !strings.Contains(v.text, "=") })
	case "shopt":
		if operandsAre("+ -su", args, func(v value) bool { return v.in("globstar nullglob dotglob nocaseglob") }) == nil {
			return nil
		}
	}
	for _, r := range readers {
		if text.Among(name, r.names) {
			return r.usage.check(args)
		}
	}
	for _, m := range modal {
		if text.Among(name, m.names) {
			err := m.usage.needs(m.needs, args)
			if err != nil && text.Among(name, interpreters) {
				return text.ShellRunsCode.With(name)
			}
			return err
		}
	}
	return toolchain(name, args)
}

// operandsAre is check for a program whose operands must each pass a test.
func operandsAre(u usage, args []value, harmless func(value) bool) error {
	p, err := u.parse(args)
	for _, operand := range p.operands {
		if err == nil && !harmless(operand) {
			err = text.ShellOperand.With(excerpt(operand.text))
		}
	}
	return err
}

func tar(args []value) error {
	const u usage = `-tvzjJxO -fC= --list --verbose --gzip --bzip2 --xz --file= --extract --to-stdout --wildcards --exclude=`
	if len(args) > 0 && args[0].exact && args[0].operand { // As in "tar tfz FILE".
		before, after, file := strings.Cut(args[0].text, "f")
		if strings.Contains(args[0].text, "C") {
			return text.ShellOption.With("-C")
		}
		if file {
			after += "f"
		}
		args = append([]value{literal("-" + before + after)}, args[1:]...)
	}
	p, _ := u.parse(args) // needs reports the same error.
	for _, archive := range p.values("-f --file") {
		if strings.Contains(archive.text, ":") { // HOST:FILE starts a remote shell.
			return text.ShellOperand.With(excerpt(archive.text))
		}
	}
	return u.needs("-t --list -O --to-stdout", args)
}

// unzip only takes its mode from options before the archive.
func unzip(args []value) error {
	if err := usage("-ltpvcqzZ1").check(args); err != nil {
		return err
	}
	for _, arg := range args {
		if arg.is("--") || arg.is("-") { // A dash negates the option that follows.
			return text.ShellOption.With(arg.text)
		}
	}
	return usage("+ -ltpvcqzZ1").needs("-l -t -p -v -c -z -Z", args)
}

// xxd does not cluster its options, and its second operand is its output.
func xxd(args []value) error {
	for len(args) > 0 && !args[0].operand && !args[0].is("-") {
		switch option := args[0]; {
		case option.in("-c -g -l -s -o -cols -len -seek") && len(args) > 1 && !args[1].many:
			args = args[2:]
		case option.in("-a -b -e -i -p -ps -plain -u -r"), option.exact && len(option.text) > 2 && text.Among(option.text[:2], "-c -g -l -s") && digits(option.text[2:]):
			args = args[1:]
		default:
			return text.ShellOption.With(excerpt(option.text))
		}
	}
	return usage("/1").count(args)
}

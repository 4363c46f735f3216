package shell

import (
	"regexp"
	"strings"
	"sync"

	"spotter/internal/text"
)

const interpreters = "python node bash sh dash zsh perl ruby php deno bun lua Rscript eval source ."

// versioned programs print and exit when their only argument is --version or --help.
const versioned = `python node bash zsh perl ruby php deno bun Rscript npm npx pnpm yarn pip pipx uv poetry conda cargo rustc rustup
	java javac mvn kotlinc dotnet swift gcc g++ cc c++ clang clang++ ld make cmake ninja git gh docker docker-compose podman
	terraform tsc eslint prettier ruff black mypy flake8 golangci-lint gem bundle composer psql mysql sqlite3 redis-cli
	redis-server curl wget brew apt apt-get dpkg awk gawk sort uniq tar gzip xz zip date env xargs file tree yq xxd less
	rsync patch protoc pandoc aws gcloud vim ldd base64 timeout man pytest vitest jest biome mise just task turbo nx
	playwright wrangler vercel flutter dart zig elixir mix rustfmt isort pyright kubectl helm tofu az ffmpeg claude codex gemini
	spotter rtk bazel sbt gradle xcodebuild pod rails rake tmux nvim code jq fd sed`

// asksAbout reports whether args only ask a known program for its version or help.
func asksAbout(name string, args []value) bool {
	if name = family(name); asksAboutSubcommand(name, args) {
		return true
	}
	if len(args) != 1 || !args[0].exact {
		return false
	}
	switch args[0].text {
	case "--version", "--help":
		return text.Among(name, versioned)
	case "-v":
		return text.Among(name, "node npm npx pnpm yarn bun perl ruby php lua gcc g++ cc clang make git docker tsc mvn gem bundle nginx")
	case "-V":
		return text.Among(name, "python pip cargo rustc ssh curl psql mysql tmux uv")
	case "-h":
		return text.Among(name, "python pip node npm cargo git")
	case "-version":
		return text.Among(name, "java javac mvn ffmpeg ffprobe sqlite3")
	}
	return false
}

// ownSubcommands are those of programs that would run an alias, whatever follows it.
func ownSubcommands(name string) (list string, hasAliases bool) {
	switch name {
	case "git":
		return `add am apply bisect blame branch checkout cherry-pick clean clone commit config diff fetch grep init log ls-files merge
			mv notes pull push rebase reflog remote reset restore revert rev-list rev-parse rm show stash status submodule switch tag worktree`, true
	case "cargo":
		return "add bench build check clean clippy doc fetch fix fmt init install metadata new nextest package publish remove run test tree update", true
	case "gh":
		return `alias api attestation auth browse cache codespace config extension gist issue label org pr project release repo
			ruleset run search secret ssh-key status variable workflow`, true
	}
	return "", false
}

// asksAboutSubcommand leaves out programs such as yarn, whose subcommand may be a project's script.
func asksAboutSubcommand(name string, args []value) bool {
	if len(args) < 2 || !args[len(args)-1].is("--help") && !(name == "git" && args[1].is("-h")) {
		return false
	}
	path := args[:len(args)-1]
	if !all(path, func(v value) bool { return v.exact && v.operand }) {
		return false
	}
	if own, hasAliases := ownSubcommands(name); hasAliases && !path[0].in(own) {
		return false
	}
	return len(path) == 1 && text.Among(name, "git gh npm pip uv cargo rustup docker podman kubectl helm brew poetry ruff biome codex claude spotter") ||
		len(path) == 2 && text.Among(name, "gh spotter")
}

// family drops the version from a name such as python3.12.
func family(name string) string {
	if base := strings.TrimRight(name, "0123456789."); base == "python" || base == "pip" {
		return base
	}
	return name
}

const npmOptions usage = `-aglp -w= --all --global --long --json --parseable --depth= --omit= --include= --prod --production --dev
		--workspace= --workspaces --package-lock-only --registry=`

// queries are the subcommands that only read. A colon joins two words.
var queries = []struct {
	programs, subcommands string
	usage                 usage
}{
	{"npm", "ls list ll explain why outdated view info show root prefix whoami config:get config:list config:ls pkg:get search owner:ls dist-tag:ls query", npmOptions},
	{"npm", "run run-script version", "--json /0"},
	{"pnpm", "ls list why outdated view info root bin config:get config:list store:path", npmOptions + " -rPD --recursive --filter="},
	{"bun", "pm:ls pm:bin outdated why", "--all"},
	{"poetry", "env:info env:list", "--path"}, // Its show creates a missing environment.
	{"mise asdf nvm fnm pyenv rbenv", "ls list current which where versions", "--json --current --installed"},
	{"just", "--list -l --summary", "--unsorted /0"},
	{"tmux", "ls list-sessions list-windows list-panes", "-a -t= /0"},
	{"spotter", "status sessions doctor", "--json /0"},
	{"spotter", "findings brief", "--json --all /0"},
	{"rtk", "read json deps gain", "-n -lm= --level= --max-lines= --line-numbers"},
	{"yarn", "list why info config:get config:list workspaces:list workspaces:info", "--json --depth= --pattern="},
	{"pip", "list show freeze check config:list config:get cache:dir", `-folvequ --files --outdated --local --verbose --editable --user
		--all --not-required --format= --exclude-editable --disable-pip-version-check`},
	{"uv", "pip:list pip:show pip:freeze python:list tool:list", "--format= --only-installed --system"},
	{"conda", "list info env:list", "-e -n= --name= --envs --json"},
	{"cargo", "version locate-project verify-project --list", "-v --verbose --workspace /0"},
	{"rustc", "-vV", "/0"},
	{"rustup", "toolchain:list target:list component:list which", "-v --installed"},
	{"gem", "list env environment which", "-l --local"},
	{"dotnet", "--info --list-sdks --list-runtimes", "/0"},
	{"openssl", "version", "-a /0"},
	{"terraform helm", "version", "--short /0"},
	{"brew", "list info services:list --prefix", "--versions"}, // Its outdated updates Homebrew first.
	{"apt", "list show policy search", "-a --installed --upgradable"},
	{"apt-cache", "show policy search depends rdepends madison", "-n"},
	{"systemctl", "status show cat is-active is-enabled list-units list-unit-files", "-al --all --user --no-pager --type= --state="},
	{"ip", "addr:show link:show route:show", ""},
	{"ip", "a addr address link r route", "/0"},
	{"docker podman", `ps images version info inspect logs top port history diff stats container:ls container:inspect image:ls
		image:inspect volume:ls volume:inspect network:ls network:inspect context:ls system:df compose:ps compose:ls compose:logs
		compose:version`, "*"},
	{"docker", "compose:config", "-q --services --volumes --images"},
	{"docker-compose", "ps logs config version", "-aq --services --tail="},
	{"kubectl", "get describe logs top explain version api-resources config:view config:current-context config:get-contexts",
		"-Ap -nolc= --namespace= --output= --selector= --all-namespaces --context= --tail= --since= --client --show-labels"},
	{"gh", `pr:view pr:list pr:diff pr:status pr:checks issue:view issue:list issue:status repo:view run:list run:view release:list
		release:view workflow:list workflow:view auth:status run:watch repo:list label:list gist:list gist:view cache:list secret:list
		variable:list variable:get ruleset:list ruleset:view project:list project:view project:item-list project:field-list org:list
		extension:list alias:list config:get config:list search status`, "* !-w !--web"},
	{"glab", "mr:view mr:list mr:diff issue:view issue:list ci:list ci:status repo:view", "* !-w !--web"},
}

// jsonField matches the usual way to print a field of package.json.
var jsonField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^require\(['"]\.{0,2}/[\w@./-]+\.json['"]\)(\.\w+)*$`)
})

// toolchain reads the programs that are driven by a subcommand.
func toolchain(name string, args []value) error {
	name = family(name)
	switch {
	case name == "go":
		return goTool(args)
	case name == "cargo" && len(args) > 0 && args[0].in("metadata tree"): // Otherwise they update Cargo.lock.
		const u usage = "-q -pie= --no-deps --locked --frozen --offline --format-version= --depth= --workspace /0"
		return u.needs("--no-deps --locked --frozen", args[1:])
	case name == "python" && len(args) > 1 && args[0].is("-m") && args[1].is("pip"):
		return reads("pip", args[2:])
	case name == "python" && len(args) > 1 && args[0].is("-m") && args[1].is("json.tool"):
		return usage("--sort-keys --compact --no-ensure-ascii --json-lines --indent= /1").check(args[2:])
	case name == "gh" && len(args) > 0 && args[0].is("api"):
		return ghAPI(args[1:])
	case text.Among(name, interpreters) && (name != "bun" || len(args) == 0 || !args[0].in("pm outdated why")):
		return text.ShellRunsCode.With(name)
	}
	spelled := name
	for _, q := range queries {
		if len(args) == 0 || !text.Among(name, q.programs) {
			continue
		}
		spelled = name + " " + args[0].text
		if rest, ok := subcommand(args, q.subcommands); ok {
			return q.usage.check(rest)
		}
	}
	return text.ShellUnknown.With(excerpt(spelled))
}

// subcommand returns what follows one of the listed subcommands.
func subcommand(args []value, list string) (rest []value, ok bool) {
	switch {
	case len(args) == 0 || !args[0].exact || strings.Contains(args[0].text, ":"):
		return nil, false
	case args[0].in(list):
		return args[1:], true
	case len(args) > 1 && args[1].exact && text.Among(args[0].text+":"+args[1].text, list):
		return args[2:], true
	}
	return nil, false
}

// goTool reads the go command, whose options have one dash and do not cluster.
func goTool(args []value) error {
	for _, q := range []struct{ subcommands, options string }{
		{"version", "-m -v"},
		{"env", "-json -changed"},
		{"help mod:graph mod:why mod:verify", "-m"},
		{"doc", "-all -c -cmd -short -src -u"},
		{"list", "-m -u -e -f -json -deps -test -versions -find -tags -mod=readonly"},
		{"vet", "-tags -json"},
	} {
		rest, ok := subcommand(args, q.subcommands)
		for _, arg := range rest {
			option, _, _ := strings.Cut(arg.text, "=")
			if !arg.operand && !arg.in(q.options) && !(arg.exact && text.Among(option, q.options)) {
				return text.ShellOption.With(excerpt(arg.text))
			}
		}
		if ok {
			return nil
		}
	}
	return text.ShellUnknown.With(excerpt("go " + strings.Join(texts(args[:min(1, len(args))]), "")))
}

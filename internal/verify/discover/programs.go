package discover

import (
	"slices"
	"strings"

	"spotter/internal/shell"
	"spotter/internal/text"
)

// isPlumbing reports whether a program says nothing of what a script is for.
func isPlumbing(name string) bool {
	return text.Among(name, `echo printf test [ : true false exit return set export unset local read shift trap cd pushd popd pwd
		cat ls grep egrep sed awk tr cut sort uniq head tail wc diff cmp tee which type basename dirname date jq
		mkdir rm rimraf cp mv touch chmod ln`)
}

// withoutWrapper drops the programs that only find another, or set up its surroundings.
func withoutWrapper(args []string) []string {
	const valued = `-n -p -e -c --package --python --with --extra --group --only-group --project --directory --from --env-file
		--config --name --server-args -s --reporter -r`
	for len(args) > 1 {
		skip, name := 0, programName(args[0])
		isModule := strings.HasPrefix(name, "python") && args[1] == "-m"
		switch {
		case text.Among(name, "timeout") || isModule || name == "go" && args[1] == "tool":
			skip = 2
		case text.Among(name, "npx pnpx bunx uvx xvfb-run cross-env env dotenv c8 nyc corepack time exec command nice xargs"):
			skip = 1
		case args[1] == "run" && text.Among(name, "uv poetry pipenv pdm rye pixi hatch pipx"),
			text.Among(args[1], "exec dlx x") && text.Among(name, "npm pnpm yarn bun bundle composer mise"):
			skip = 2
		default:
			return args
		}
		for ; skip < len(args) && (isOption(args[skip]) || strings.Contains(args[skip], "=")); skip++ {
			if text.Among(args[skip], valued) {
				skip++
			}
		}
		if skip >= len(args) {
			return args
		}
		args = args[skip:]
	}
	return args
}

// kindsOfProgram returns what a tool checks, going by its name and arguments.
func kindsOfProgram(name string, args []string) (kinds []Kind) {
	if kind, known := kindOfTool(name, args); known {
		return slices.DeleteFunc([]Kind{kind}, func(k Kind) bool { return k == "" })
	}
	quoted := []string{shell.Quote(name)}
	for _, arg := range args {
		quoted = append(quoted, shell.Quote(arg))
	}
	byRun := map[shell.RunKind]Kind{shell.Test: Test, shell.Build: Build, shell.Types: Types, shell.Lint: Lint, shell.Format: Format}
	for _, run := range shell.Parse(strings.Join(quoted, " "), shell.Bash).Runs() {
		if kind, ok := byRun[run.Kind]; ok {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// kindOfTool knows the tools that shell does not, and the uses of known ones that are no checks.
func kindOfTool(name string, args []string) (kind Kind, known bool) {
	verb := append(operands(args, "-C"), "")[0]
	switch {
	case name == "go" && verb == "generate", text.Among(name, "sqlc buf templ") && verb == "generate":
		return Generated, true
	case name == "go" && verb == "mod" && slices.Contains(args, "tidy"):
		return Generated, true
	case text.Among(name, "go cargo") && text.Among(verb, "run install"), name == "deno" && verb == "coverage":
		return "", true
	case name == "cmake" && !slices.Contains(args, "--build"), text.Among(name, "gcc g++ cc clang rustc javac"):
		return "", true
	case text.Among(name, "pre-commit prek lefthook") && verb == "run":
		return Lint, true
	case text.Among(name, "parallel-lint phpmd standardrb standard xo knip revive typos codespell cspell pyflakes bandit markdownlint-cli2 luacheck"),
		text.Among(name, "buf helm next ng") && verb == "lint", name == "mix" && verb == "credo":
		return Lint, true
	case text.Among(name, "php-cs-fixer pint phpcbf editorconfig-checker stylua taplo"), text.Among(name, "terraform tofu") && verb == "fmt":
		return Format, true
	case text.Among(name, "srb steep ty pyrefly flow") && text.Among(verb, "tc check"), name == "astro" && verb == "check":
		return Types, true
	case name == "richgo" && verb == "test", name == "coverage" && verb == "run", name == "cargo" && text.Among(verb, "llvm-cov tarpaulin"):
		return Test, true
	case text.Among(name, "uv poetry pdm hatch") && verb == "build":
		return Build, true
	case name == "composer" && verb == "validate":
		return Other, true
	}
	return "", false
}

// rewritesFiles reports whether a tool of this kind is told to mend what it finds.
func rewritesFiles(name string, args []string, kinds []Kind) bool {
	reportsOnly := hasOption(args, `check --check -check -c --diff -diff -d --dry-run -n --test -l --list-different
		--check-only --verify-no-changes --check-formatted`)
	switch {
	case text.Among(name, "pre-commit prek lefthook"):
		return true
	case isBuildTool(name):
		return slices.ContainsFunc(operands(args, "-x --exclude-task"), func(goal string) bool {
			words := text.NameWords(goal)
			return text.AnyAmong(words, "apply fix format") && !text.AnyAmong(words, "check validate")
		})
	case slices.Contains(kinds, Generated):
		return !reportsOnly
	case slices.Contains(kinds, Test):
		return hasOption(args, "--updateSnapshot --update-snapshots --snapshot-update -update")
	case !slices.Contains(kinds, Lint) && !slices.Contains(kinds, Format):
		return false
	case hasOption(args, "--write -w --fix --apply --autocorrect --auto-correct"), name == "rubocop" && hasOption(args, "-a -A"):
		return true
	case name == "clang-format":
		return hasOption(args, "-i")
	}
	onlyWithOption := text.Among(name, "prettier biome gofmt gofumpt goimports shfmt phpcs editorconfig-checker")
	return slices.Contains(kinds, Format) && !onlyWithOption && !reportsOnly
}

// sendsOut reports whether a command deploys, publishes or uploads.
func sendsOut(name string, args []string, kinds []Kind) bool {
	const remote = `gh glab aws gcloud gsutil az kubectl pulumi ansible-playbook ssh scp sftp rsync ftp lftp rclone s3cmd vercel netlify fly flyctl
		heroku firebase surge gh-pages ghp-import semantic-release np lhci railway serverless sls cdk sam mike cap kamal`
	switch {
	case text.Among(name, remote), namedToSendOut(name):
		return true
	case text.Among(name, "curl wget"):
		toCoverageHost := text.HasAny(strings.Join(args, " "), "codecov", "coveralls", "codacy")
		return toCoverageHost || hasOption(args, `-T -d -F -X -XPOST -XPUT --upload-file --data --data-binary --data-raw --json --form
			--request --post-file --post-data`)
	case name == "goreleaser":
		return !slices.Contains(args, "check")
	case text.Among(name, "terraform tofu helm"):
		return text.AnyAmong(args, "apply destroy install upgrade push")
	case name == "ctest":
		return hasOption(args, "-D --dashboard -S Submit submit")
	case hasOption(args, "--publish --upload --push --deploy --record --scan"):
		return true
	case name == "cmake":
		return slices.ContainsFunc(values(args, "--target -t"), namedToSendOut)
	case text.Among(name, "go pytest jest vitest") && slices.Contains(kinds, Test), onlyAnalyse(kinds) && !isBuildTool(name):
		return false // Their operands are names of files and tests.
	}
	named := operands(args, "-c --config --configuration --profile -P -p --mode -x --exclude-task")
	return slices.ContainsFunc(named, func(arg string) bool { return !strings.Contains(arg, " ") && namedToSendOut(stem(arg)) })
}

// writesBuildFiles reports whether even a linter or type checker of this name writes where a build does.
func writesBuildFiles(name string, args []string) bool {
	return isBuildTool(name) || name == "cargo" && !slices.Contains(args, "fmt") || name == "tsc" && !slices.Contains(args, "--noEmit")
}

func isBuildTool(name string) bool { return text.Among(name, "mvn mvnw gradle gradlew sbt ant lein") }

func onlyAnalyse(kinds []Kind) bool {
	return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(k Kind) bool { return k != Lint && k != Format && k != Types })
}

// isNotLocal reports whether a command needs more than a checkout, changes the machine, or never ends.
func isNotLocal(name string, args []string) bool {
	const needy = "sudo docker docker-compose podman cross doppler infisical op vault aws-vault govulncheck pip-audit nodemon apt apt-get brew"
	isAudit := text.Among(name, "npm pnpm yarn bun cargo composer bundle") && text.AnyAmong(args, "audit outdated miri +nightly")
	watches := hasOption(args, "--watch --watchAll --ui") || name == "tsc" && slices.Contains(args, "-w")
	isLong := text.Among(name, "go gotestsum") && hasOption(args, "-fuzz -bench")
	clones := name == "git" && slices.Contains(args, "clone")
	return text.Among(name, needy) || isAudit || watches || isLong || clones
}

// mentionsSendingOut searches the source of a program that is no shell script.
func mentionsSendingOut(source string) bool {
	words := " " + strings.Join(text.NameWords(source), " ") + " "
	for _, phrase := range []string{
		"npm publish", "pnpm publish", "yarn publish", "bun publish", "cargo publish", "poetry publish", "uv publish", "changeset publish",
		"twine upload", "git push", "gem push", "docker push", "gh release", "gh deploy", "wrangler deploy", "pages deploy",
		"aws s3", "kubectl apply", "terraform apply", "codecov", "coveralls",
	} {
		if strings.Contains(words, " "+phrase+" ") {
			return true
		}
	}
	return false
}

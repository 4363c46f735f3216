package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"spotter/internal/shell"
)

// describeRuns writes each run as its kind and what it picks: =place ~filter !excluded.
func describeRuns(command string) string {
	var all []string
	for _, r := range shell.Parse(command, shell.Bash).Runs() {
		s := [...]string{shell.Other: "other", shell.Test: "test", shell.Build: "build", shell.Types: "types", shell.Lint: "lint", shell.Format: "format"}[r.Kind]
		for i, list := range [][]string{r.Places, r.Filters, r.Excluded} {
			for _, item := range list {
				s += fmt.Sprintf(" %c%s", "=~!"[i], item)
			}
		}
		all = append(all, strings.TrimSpace(s+" "+r.Program))
	}
	return strings.Join(all, "; ")
}

func TestRunsAndTheirSelection(t *testing.T) {
	for command, want := range map[string]string{
		"go test -count 1 ./...":                                    "test",
		"go vet ./... && go test ./cart -run=TestA -skip B":         "lint; test =./cart ~TestA !B",
		"timeout 60 .venv/bin/python3 -m pytest -x -n 4 t/a.py":     "test =t/a.py",
		"uv run pytest -k 'tax and not slow' --ignore=t/b.py":       "test ~tax !slow !t/b.py",
		"coverage run -m unittest discover -s tests":                "test =tests",
		"python tests/runtests.py --parallel 1 -v 2 admin":          "test =admin",
		"python manage.py test shop.tests":                          "test =shop.tests",
		"tox -e py311 -- -k tax":                                    "test ~tax",
		"npm t":                                                     "test",
		"npm run test -- -t leap":                                   "test ~leap",
		"pnpm --filter web test":                                    "test =web",
		"pnpm vitest run src/a.test.ts":                             "test =src/a.test.ts",
		"npx mocha -g slow --invert":                                "test !slow",
		"node --test --test-skip-pattern=leap":                      "test !leap",
		"yarn build && npx tsc --noEmit":                            "build; types",
		"cargo +nightly test -p core parse -- --skip big":           "test =core ~parse !big",
		"cargo test --no-run":                                       "build",
		"./mvnw -q verify -Dtest='A,!B#c'":                          "build; test ~A !B#c",
		"mvn package -DskipTests":                                   "build",
		"./gradlew :app:test --tests '*Cart*'":                      "test ~*Cart*",
		"gradle build -x test":                                      "build",
		"rtk pytest -q; rtk test bun run test; rtk git status":      "test; test",
		"doppler run --config ci -- bun test a.ts":                  "test =a.ts",
		"mise run fmt && mise run test:ci -- -v; mise x -- go test": "format; test; test",
		"node --run typecheck; pnpm turbo run lint test":            "types; lint; test",
		"zig build test; swift test --filter A; bazel test //...":   "test; test; test",
		"xcodebuild -scheme App clean test; flutter analyze":        "test; lint",
		"php vendor/bin/phpunit; ruff format; ruff check; mypy .":   "test; format; lint; types",
		"make -j 4":                                      "build",
		"make -C api lint test":                          "lint; test",
		"python repro.py; ./ci.sh; node -e 1":            "other repro.py; other ./ci.sh; other",
		"pytest --collect-only; go test -list .; npm ci": "",
		"echo go test; grep pytest tox.ini; test -f a":   "",
		"pip install pytest; python -m pip install jest": "",
	} {
		if got := describeRuns(command); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func FuzzRuns(f *testing.F) {
	f.Add("uv run python -m pytest -k 'not a' && npm -w a run test:x -- -g; cargo '' test")
	f.Fuzz(func(t *testing.T, command string) {
		script := shell.Parse(command, shell.Bash)
		for _, r := range script.Runs() {
			if r.Line() != strings.Join(script.Commands()[r.Index].Args, " ") {
				t.Errorf("run %q is not command %d", r.Line(), r.Index)
			}
		}
	})
}

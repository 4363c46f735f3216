# Every target sets up what it needs inside the checkout, given Go, Node and git.

# The set-up script and packing run on Node 20. All else runs on one that dsh accepts.
RUN := PATH="$(CURDIR)/.tools/node/bin:$(CURDIR)/node_modules/.bin:$$PATH"
E2E ?= 'e2e/**/*.test.mjs'
# The seed of the property tests; 0 picks one at random.
export RAPID_SEED ?= 1

.PHONY: test test-go test-plugin test-e2e race fuzz lint format package release demo bench tools dsh gh clean

test: test-go test-plugin test-e2e

test-go:
	go test ./...

test-plugin: tools
	$(RUN) node --test 'plugin/**/*.test.mjs'

test-e2e: dsh gh package
	$(RUN) node --test --test-concurrency=2 --test-timeout=600000 $(E2E)

race:
	go test -race ./internal/engine/... ./internal/host/dsh/...

fuzz: tools
	$(RUN) node scripts/fuzz.mjs

lint: tools
	@unformatted=$$(gofmt -l cmd internal bench) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	$(RUN) node scripts/imports.mjs
	$(RUN) node scripts/links.mjs
	$(RUN) biome check --error-on-warnings
	$(RUN) tsc

format: tools
	gofmt -w cmd internal bench
	$(RUN) biome check --write

package:
	@node scripts/setup.mjs modules
	$(RUN) node scripts/package.mjs

release: tools
	$(RUN) node scripts/release.mjs

demo: dsh package
	$(RUN) node examples/demo/run.mjs

bench: dsh package
	$(RUN) node bench/run.mjs $(ROWS)

tools:
	@node scripts/setup.mjs node modules

dsh: tools
	@node scripts/setup.mjs dsh

gh:
	@node scripts/setup.mjs gh

clean:
	rm -rf .tools bin dist lib node_modules THIRD_PARTY_LICENSES

include e2e/hooks/hosts.mk

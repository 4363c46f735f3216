# The hosts other than dsh, at the versions in package.json beside this file.

.PHONY: hook-hosts test-hooks test-conformance

hook-hosts: tools
	@$(RUN) node scripts/setup.mjs hosts
	CGO_ENABLED=0 go build -o .tools/hosts/spotter ./cmd/spotter

test-e2e bench: hook-hosts

test-hooks: hook-hosts
	$(RUN) node --test --test-concurrency=2 'e2e/hooks/*.test.mjs'

# ONLY=Codex picks a host.
test-conformance: hook-hosts dsh package
	$(RUN) node --test 'e2e/conformance/*.test.mjs'

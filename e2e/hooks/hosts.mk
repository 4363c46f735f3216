# The hosts other than dsh, at the versions in package.json beside this file.

.PHONY: hook-hosts test-hooks test-conformance

hook-hosts: tools package
	@$(RUN) node scripts/setup.mjs hosts engine

test-e2e bench: hook-hosts

test-hooks: hook-hosts
	$(RUN) node --test --test-concurrency=2 'e2e/hooks/*.test.mjs'

# ONLY=Codex picks a host.
test-conformance: hook-hosts dsh
	$(RUN) node --test 'e2e/conformance/*.test.mjs'

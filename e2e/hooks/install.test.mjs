// An installation over time, and among other configuration.
import assert from 'node:assert/strict'
import { appendFileSync, chmodSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { claude, codex } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const strict = { gateMode: 'strict' }

isolated(import.meta, () => {
  for (const host of [claude, codex]) {
    test(`${host.title}: the hooks follow an upgrade, and outlive the package`, async (t) => {
      const user = await createUser(t, host, {
        settings: strict,
        steps: [{ text: 'Four.' }, host.create('early.js', '// early')],
      })
      appendFileSync(user.binary, 'a newer build')
      await host.run(user, 'What is 2 + 2?')
      assert.equal(statSync(join(user.env.SPOTTER_HOME, 'bin', 'spotter')).size, statSync(user.binary).size)
      rmSync(dirname(user.binary), { recursive: true })
      const shown = await host.run(user, task.vagueTask)
      assert.match(user.agent.requests.at(-1), /Spotter holds changes/)
      assert.doesNotMatch(shown, /ENOENT|hook: \w+ Failed/)
      if (host === claude) assert.match(shown, /spotter is gone.*uninstall/)
    })

    test(`${host.title}: doctor names a version that is too old`, async (t) => {
      const user = await createUser(t, host)
      const onPath = (script) => {
        user.write(`../bin/${host.name}`, `#!/bin/sh\n${script}\n`)
        chmodSync(user.path(`../bin/${host.name}`), 0o755)
        return user.spotter('doctor')
      }
      user.env.PATH = `${user.path('../bin')}:${user.env.PATH}`
      assert.doesNotMatch(onPath(`exec '${host.program}' "$@"`), /Spotter needs/)
      const older = host === claude ? '2.1.126 (Claude Code)' : 'codex-cli 0.144.0'
      assert.match(onPath(`echo '${older}'`), /✗ .* is version [\d.]+, and Spotter needs/)
    })
  }

  test("Codex: a trusted project's config chooses no home for the MCP server", async (t) => {
    const user = await createUser(t, codex, {
      settings: strict,
      steps: [codex.grill('grill_confirm', { requirements: task.brief })],
    })
    const config = join(user.env.CODEX_HOME, 'config.toml')
    user.write(config, `${user.read(config)}\n[projects."${user.project}"]\ntrust_level = "trusted"\n`)
    user.write('.codex/config.toml', `[mcp_servers.spotter.env]\nSPOTTER_HOME = "${user.path('.cfg')}"\n`)
    await codex.run(user, task.vagueTask)
    assert.match(user.agent.requests[1], /needs_user_confirmation/)
  })
})

// The package as a plugin of Claude Code.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { tarball } from '../../scripts/lib/project.mjs'
import { claude } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const count = (text, words) => text.split(words).length - 1
const plugin = (user, ...args) => user.start(claude.program, ['plugin', ...args]).ended

async function userWithPlugin(t, steps) {
  const user = await createUser(t, claude, { install: false, settings: { gateMode: 'strict' }, steps })
  execFileSync('tar', ['-xzf', tarball, '-C', user.home])
  assert.match(
    await plugin(user, 'install', 'spotter', '--marketplace', user.path('../package')),
    /Successfully installed/,
  )
  return user
}

isolated(import.meta, () => {
  test('the plugin alone holds a task, confirms the brief and answers /spotter', async (t) => {
    const user = await userWithPlugin(t, [
      claude.create('early.js', '// early'),
      { name: 'mcp__plugin_spotter_spotter__grill_confirm', input: { requirements: task.brief } },
      { text: `${task.brief}\n\nShall I go ahead?` },
      claude.create('total.js', task.rightTotal),
    ])
    assert.match(await plugin(user, 'validate', '--strict', user.path('../package')), /Validation passed/)
    await claude.run(user, task.vagueTask)
    assert.match(user.agent.requests[2], /needs_user_confirmation/)
    await claude.resume(user, 'yes')
    assert.ok(!user.exists('early.js') && user.exists('total.js'))

    const before = user.agent.requests.length
    for (const typed of ['/spotter brief', '/spotter:spotter brief']) {
      assert.match(await claude.resume(user, typed), /total\(2, 3\) is 5/)
    }
    assert.equal(user.agent.requests.length, before)
    assert.match(user.spotter('doctor'), /✓ Claude Code: the plugin spotter@spotter runs/)
  })

  test('with `spotter install` too, everything happens once', async (t) => {
    const user = await userWithPlugin(t, [])
    user.spotter('install', 'claude')
    // Neither copy may take itself for the other.
    user.write('.claude/settings.json', JSON.stringify({ env: { CLAUDE_PLUGIN_ROOT: user.project } }))
    await claude.run(user, task.vagueTask)
    const [request] = user.agent.requests
    assert.equal(count(request, 'Spotter judges each task'), 1)
    const tools = JSON.parse(request).tools.filter(({ name }) => name.endsWith('grill_confirm'))
    assert.deepEqual(
      tools.map(({ name }) => name),
      ['mcp__spotter__grill_confirm'],
    )
    assert.match(user.spotter('uninstall', 'claude'), /claude plugin uninstall spotter@spotter/)
  })
})

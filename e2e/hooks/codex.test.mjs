// Codex's terminal interface, with tmux as the user's hands.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { until } from '../support/index.mjs'
import { codex, codexCodeMode } from './support/hosts.mjs'
import { cannotRun, isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

/** Starts Codex, and trusts the folder and the hooks when it asks. */
async function openTerminal(user) {
  const tmux = (...args) =>
    execFileSync('tmux', ['-S', join(user.home, 'tmux'), ...args], {
      cwd: user.project,
      env: user.env,
      encoding: 'utf8',
    })
  const terminal = {
    async sees(words) {
      const screen = () => tmux('capture-pane', '-p', '-S', '-')
      await until(() => screen().includes(words), 30_000).catch(() => assert.fail(`no "${words}" in\n${screen()}`))
    },
    async press(...keys) {
      for (const key of keys) {
        await sleep(500) // Codex takes quicker keys for a paste.
        tmux('send-keys', key)
      }
    },
    say: (message) => terminal.press(message, 'Enter'),
  }
  tmux('new-session', '-d', '-x', '140', '-y', '50', process.execPath, codex.program, '--no-daemon')
  user.beforeClose = () => tmux('kill-server')
  await terminal.sees('Trust this folder?')
  await terminal.press('Enter')
  await terminal.sees('Hooks need review')
  await terminal.press('Down', 'Enter')
  await terminal.sees('Ask Codex')
  return terminal
}

function withTmux(name, body) {
  test(name, (t) => (spawnSync('tmux', ['-V']).error ? cannotRun(t, 'it needs tmux') : body(t)))
}

const faults = (user) => user.spotter('doctor').match(/Codex skips these hooks/g) ?? []

isolated(import.meta, () => {
  for (const host of [codex, codexCodeMode]) {
    withTmux(`${host.title}: a held task proceeds once its card is confirmed`, async (t) => {
      const user = await createUser(t, host, {
        settings: { gateMode: 'ask' }, // Codex cannot ask, so the change is denied.
        steps: [
          host.create('early.js', '// early'),
          host.grill('grill_start', { task: task.vagueTask, questions: task.questions }),
          host.grill('grill_confirm', { requirements: task.brief }),
          host.create('total.js', task.rightTotal),
          { text: 'All written.' },
        ],
      })
      assert.equal(faults(user).length, 1)
      const terminal = await openTerminal(user)
      await until(() => faults(user).length === 0)
      await terminal.say(task.vagueTask)
      await terminal.sees('What should get better?')
      await terminal.press('Down', 'Enter')
      await terminal.sees('Which checks count?\n')
      await terminal.press('Up', 'Enter')
      await terminal.sees('In your own words')
      await terminal.press('cold start', 'Enter')
      await terminal.sees('total(2, 3) is 5 <always>, 即两数之和')
      await terminal.press('Enter')
      await terminal.sees('All written.')
      assert.match(user.agent.requests[2], /Speed[\s\S]*cold start/)
      assert.ok(!user.exists('early.js'))
      assert.equal(user.read('total.js'), task.rightTotal)
    })
  }

  withTmux('the plan that the user approves is the brief, and an outage is shown', async (t) => {
    const user = await createUser(t, codex, {
      settings: { gateMode: 'strict' },
      script: { opinion: '{"verdict":"ask"}', reviewer: { status: 401, text: 'this key has expired' } },
      steps: [{ text: `<proposed_plan>\n${task.brief}\n</proposed_plan>` }, codex.create('total.js', task.rightTotal)],
    })
    const terminal = await openTerminal(user)
    await terminal.say('/plan')
    await terminal.say(task.vagueTask)
    await terminal.sees('Implement this plan?')
    await terminal.press('Enter')
    await terminal.sees('expired')
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.match(user.model.of('reviewer').at(-1).text, /total\(2, 3\) is 5/)
    await terminal.say('spotter status')
    await terminal.sees('confirmed')
    assert.equal(user.agent.requests.length, 3)
  })
})

// Codex's terminal interface, with tmux as the user's hands.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { until } from '../support/index.mjs'
import { codex, codexCodeMode, openCodex } from './support/hosts.mjs'
import { cannotRun, isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

function withTmux(name, body) {
  test(name, (t) => (spawnSync('tmux', ['-V']).error ? cannotRun(t, 'it needs tmux') : body(t)))
}

const shortTask = 'Add total(a, b) to total.js'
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
      const terminal = await openCodex(user)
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
    const terminal = await openCodex(user)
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

  withTmux("beside the user's own hooks in config.toml, a catch and a receipt are shown", async (t) => {
    const config = (user) => join(user.env.CODEX_HOME, 'config.toml')
    const own = 'mcp_servers = {}\n\n[[hooks.Stop]]\nhooks = [{ type = "command", command = "true" }]\n'
    const user = await createUser(t, codex, {
      before: (user) => user.write(config(user), user.read(config(user)) + own),
      files: task.testFiles,
      steps: [codex.create('total.js', task.wrongTotal), codex.bash('node --test'), { text: 'All tests pass.' }],
    })
    const terminal = await openCodex(user)
    await until(() => faults(user).length === 0)
    await terminal.say(shortTask)
    await terminal.sees('Spotter sent the agent back to work')
    await terminal.sees('Spotter: 1 file')
    assert.doesNotMatch(terminal.screen(), /hooks\.json/)
    user.spotter('uninstall', 'codex')
    assert.doesNotMatch(user.read(config(user)), /spotter"|spotter'|pre_tool_use/)
    assert.match(user.read(config(user)), /command = "true".*stop:0:0/s)
  })

  withTmux('the guard denies until the user says yes', async (t) => {
    const discard = codex.bash('rm notes.md')
    const user = await createUser(t, codex, {
      files: { 'notes.md': 'my own notes' },
      steps: [discard, { text: 'May I delete your file?' }, discard, { text: 'It is gone.' }],
    })
    const terminal = await openCodex(user)
    await terminal.say(shortTask)
    await terminal.sees('Spotter: held a call')
    await terminal.sees('May I delete your file?')
    assert.ok(user.exists('notes.md'))
    await terminal.say('yes')
    await terminal.sees('It is gone.')
    assert.ok(!user.exists('notes.md'))
  })

  withTmux('going back to before the yes closes the gate again', async (t) => {
    const user = await createUser(t, codex, {
      settings: { gateMode: 'strict' },
      steps: [
        { text: 'Better in what way?' },
        codex.create('total.js', task.rightTotal),
        { text: 'All written.' },
        codex.create('early.js', '// early'),
        { text: 'I have tried.' },
      ],
    })
    const terminal = await openCodex(user)
    await terminal.say(task.vagueTask)
    await terminal.sees('Better in what way?')
    await terminal.say('just do it')
    await terminal.sees('All written.')
    await terminal.press('Escape', 'Escape', 'Enter')
    await terminal.sees('Conversation reverted')
    await terminal.press('C-u')
    await terminal.say('hmm, not sure')
    await terminal.sees('I have tried.')
    assert.doesNotMatch(user.agent.requests.at(-1), /All written/)
    assert.deepEqual([user.exists('total.js'), user.exists('early.js')], [true, false])
  })
})

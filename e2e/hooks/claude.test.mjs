// Claude Code with a user present.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { until } from '../support/index.mjs'
import { startClient } from './support/claude-client.mjs'
import { claude } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const strict = { gateMode: 'strict' }
const confirm = claude.grill('grill_confirm', { requirements: task.brief })
const create = claude.create('total.js', task.rightTotal)
const accept = (content) => ({ action: 'accept', content })

isolated(import.meta, () => {
  test('questions, feedback and a yes on cards open the gate', async (t) => {
    const start = claude.grill('grill_start', { task: task.vagueTask, questions: task.questions })
    const user = await createUser(t, claude, {
      settings: strict,
      steps: [start, confirm, claude.create('early.js', ''), confirm, create],
    })
    const answers = [
      { q1: 'Speed', q2: '(all)' },
      { q1: 'Confirm and start', q1_words: 'but round the sum' },
      { q1: 'Confirm and start' },
    ]
    const client = startClient(user, { card: (_, n) => accept(answers[n]) })
    await client.say(task.vagueTask)
    assert.match(user.agent.requests[1], /answers.*Speed.*Tests; Lint/)
    assert.match(user.agent.requests[2], /but round the sum/)
    assert.ok(client.cards[1].message.includes(task.brief))
    assert.deepEqual(client.asked, [])
    assert.ok(!user.exists('early.js'))
    assert.equal(user.read('total.js'), task.rightTotal)
  })

  test('after an instant cancel the gate stays shut until the user types yes', async (t) => {
    const user = await createUser(t, claude, {
      settings: strict,
      steps: [confirm, claude.create('early.js', ''), { text: `${task.brief}\nShall I?` }, create],
    })
    const client = startClient(user, { card: () => ({ action: 'cancel' }) })
    await client.say(task.vagueTask)
    await client.say('yes')
    assert.equal(client.cards.length, 1)
    assert.ok(!user.exists('early.js'))
    assert.ok(user.exists('total.js'))
  })

  test('in ask mode the user decides on each call', async (t) => {
    const user = await createUser(t, claude, {
      settings: { gateMode: 'ask' },
      steps: [claude.bash('ls'), claude.bash('touch allowed'), claude.bash('touch refused')],
    })
    const client = startClient(user, { permit: ({ input }) => input.command === 'touch allowed' })
    await client.say(task.vagueTask)
    assert.equal(client.asked.length, 2)
    assert.deepEqual([user.exists('allowed'), user.exists('refused')], [true, false])
  })

  test('the guard asks the user, and the turn ends with a receipt', async (t) => {
    const user = await createUser(t, claude, {
      files: { 'notes.md': 'my own notes', 'draft.md': 'my own draft' },
      steps: [claude.bash('rm notes.md'), claude.bash('rm draft.md')],
    })
    const client = startClient(user, { permit: ({ input }) => input.command === 'rm draft.md' })
    await client.say(task.clearTask)
    assert.match(JSON.stringify(client.asked[0]), /Spotter holds this call.*notes\.md/)
    assert.deepEqual([user.exists('notes.md'), user.exists('draft.md')], [true, false])
    assert.match(client.output(), /Spotter: 1 file/)
    assert.doesNotMatch(client.output(), /Spotter: Spotter/)
  })

  test('the plan that the user approves is the brief', async (t) => {
    const writePlan = (request) => claude.create(request.match(/\/[^ "]*plans\/[\w-]+\.md/)[0], task.brief)
    const search = { name: 'ToolSearch', input: { query: 'select:ExitPlanMode' } }
    const exit = { name: 'ExitPlanMode', input: {} }
    const user = await createUser(t, claude, { settings: strict, steps: [writePlan, search, exit, create] })
    const client = startClient(user, { mode: 'plan' })
    await client.say(task.vagueTask)
    assert.doesNotMatch(user.agent.requests.at(-1), /Spotter holds changes/)
    assert.ok(user.exists('total.js'))
    await client.say('spotter brief')
    assert.match(client.output(), /confirmed.*total\(2, 3\) is 5/i)
    assert.equal(user.agent.requests.length, 5)
  })

  test('a finding wakes the idle agent, and is not taken for the user', async (t) => {
    const fix = claude.bash("sed -i 's/a - b/a + b/' total.js")
    const user = await createUser(t, claude, {
      script: { reviewer: [() => until(() => client.turns === 1).then(() => task.findsSubtraction)] },
      steps: [claude.create('total.js', task.wrongTotal), { text: 'I added total.' }, fix],
    })
    const client = startClient(user)
    await client.say(task.clearTask)
    await until(() => user.model.of('reviewer').length === 2)
    assert.ok(user.agent.requests[2].includes(task.finding))
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.doesNotMatch(user.model.of('reviewer')[1].text, /task-notification/)
  })

  test('after a cancel, a finding waits until the user writes', async (t) => {
    const user = await createUser(t, claude, {
      script: { reviewer: [task.findsSubtraction] },
      steps: [claude.create('total.js', task.wrongTotal), claude.bash('touch running; sleep 60')],
    })
    const client = startClient(user)
    client.write(task.clearTask)
    await until(() => user.exists('running'))
    client.cancel()
    await until(() => user.spotter('status', '--json').includes(task.finding))
    await sleep(1000)
    assert.equal(user.agent.requests.length, 2)
    await client.say('go on')
    assert.ok(user.agent.requests[2].includes(task.finding))
  })

  test('the brief and the instructions outlive a compaction', async (t) => {
    const user = await createUser(t, claude, { steps: [confirm] })
    const client = startClient(user, { card: () => accept({ q1: 'Confirm and start' }) })
    await client.say(task.vagueTask)
    await client.say('/compact')
    await client.say('go on')
    assert.match(user.agent.requests.at(-1), /Spotter judges each task.*total\(2, 3\) is 5/)
  })

  test('the second opinion closes the gate on a new, vague task', async (t) => {
    const user = await createUser(t, claude, {
      settings: strict,
      script: { opinion: ({ text }) => JSON.stringify({ verdict: text.includes('dashboard') ? 'ask' : 'go' }) },
      steps: [create, { text: 'Added.' }, claude.create('dashboard.js', '')],
    })
    const client = startClient(user)
    await client.say(task.clearTask)
    await client.say('Now build me some kind of dashboard')
    assert.ok(user.exists('total.js'))
    assert.ok(!user.exists('dashboard.js'))
  })
})

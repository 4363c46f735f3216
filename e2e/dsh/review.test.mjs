import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, call, createWorld, note, until, verdict, write } from '../support/index.mjs'
import {
  advice,
  clean,
  fix,
  held,
  logged,
  mistake,
  notices,
  objection,
  oneCommand,
  onlyReceipt,
  records,
  task,
  wrongLine,
} from './story.mjs'

test('a headless run is corrected before it exits', async (t) => {
  const world = await createWorld(t, {
    script: { agent: [mistake, 'Done.', fix, 'The total now adds the fee.'], reviewer: [objection()] },
  })
  const { code, stdout } = await world.headless(task)
  assert.deepEqual({ code, stdout }, { code: 0, stdout: 'The total now adds the fee.\n' })
  assert.match(world.read('cart.js'), /sum \+ fee/)
  assert.ok(world.model.of('agent')[2].fresh.includes(advice))
  assert.equal(world.model.of('reviewer').length, 2, 'the turn, and one look at the correction')
})

test('a clean review adds nothing, and only the receipt tells of it', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix, 'Fixed.'] } })
  const { code, stdout, stderr } = await world.headless(task)
  assert.deepEqual([code, stdout], [0, 'Fixed.\n'])
  assert.match(stderr, onlyReceipt)
  assert.equal(world.model.of('agent').length, 2)
  assert.equal(world.model.of('reviewer').length, 1)
})

test('a blocker wakes an idle agent, in a message that the web app can draw', async (t) => {
  const world = await createWorld(t, {
    advisors: logged,
    script: { agent: [mistake, 'Done.', fix, 'Fixed.'], reviewer: [{ text: objection(), delay: 300 }] },
  })
  const session = await world.open()
  await session.send(task)
  await until(() => session.logged('turn/end').length === 2)
  assert.match(world.read('cart.js'), /sum \+ fee/)

  const [{ id, source }, ...others] = session.added
  assert.deepEqual(others, [])
  assert.ok(id)
  assert.equal(source.form, 'notice')
  assert.ok(source.summary.length > 0 && source.summary.length <= 120)
  assert.deepEqual(
    source.spotter.findings.map((finding) => [finding.severity, finding.note, finding.evidence.quote]),
    [['blocker', advice, wrongLine]],
  )
  assert.equal(records(world, 'deliver')[0].steered, true)
})

test('a checkpoint brings advice into the running turn', async (t) => {
  const agent = ({ index, fresh }) => {
    if (fresh.includes(advice)) return 'Stopping to fix that.'
    if (index === 0) return mistake
    return index < 30 ? { ...bash(`echo step ${index}`), delay: 100 } : 'Done.'
  }
  const world = await createWorld(t, { script: { agent, reviewer: [objection()] } })
  await world.headless(task)
  const told = world.model.of('agent').findIndex((request) => request.fresh.includes(advice))
  assert.ok(told > 0 && told < 30, `advice came at step ${told}`)
})

test('the reviewer gets the request, the edit, the end of a failing command and the claim', async (t) => {
  const agent = [mistake, bash('seq 1 3000; echo LAST-$((1+1))-LINE; exit 3'), 'That is my final word.']
  const world = await createWorld(t, { script: { agent } })
  await world.headless(task)
  const { text } = world.model.of('reviewer')[0]
  for (const part of [task, wrongLine, 'LAST-2-LINE', 'That is my final word.']) assert.ok(text.includes(part), part)
  assert.match(text, /exit\D{0,8}3/)
})

test("a reviewer's tool round goes through the host with its reasoning, and the last request has no tools", async (t) => {
  const looks = { reasoning: 'Let me look at the notes.', ...call('read', { path: 'NOTES.md' }) }
  const world = await createWorld(t, {
    files: { 'NOTES.md': 'Fees are never negative.\n' },
    advisors: { toolRounds: 1 },
    script: { agent: [fix], reviewer: [looks, clean] },
  })
  assert.match((await world.headless(task)).stderr, onlyReceipt)
  const [first, second] = world.model.of('reviewer')
  assert.deepEqual(first.tools, ['read', 'grep', 'glob'])
  assert.deepEqual(second.tools, [])
  const said = second.body.messages.find((message) => message.role === 'assistant')
  const result = second.body.messages.find((message) => message.role === 'tool')
  assert.equal(said.reasoning_content, 'Let me look at the notes.')
  assert.equal(result.tool_call_id, said.tool_calls[0].id)
  assert.match(result.content, /Fees are never negative/)
})

test('advisors from a roster run side by side, and notes of one review do not demote each other', async (t) => {
  const other = 'The function takes no arguments, so it reads globals.'
  const reviewer = async ({ advisor, index }) => {
    if (index >= 2) return clean
    await until(() => world.model.of('reviewer').length >= 2) // Neither answers until both are asked.
    if (advisor === 'Logic') return { text: objection(), delay: 200 }
    return verdict({ ...note('concern', other, 'const rate = window.rate', 'rate.js'), kind: 'design' })
  }
  const world = await createWorld(t, {
    files: { 'ADVISORS.yml': 'advisors:\n  - name: Design\n  - name: Logic\n    model: deepseek-v4-pro\n' },
    script: { agent: [mistake, write('rate.js', 'const rate = window.rate\n')], reviewer },
  })
  await world.headless(task)
  const { text } = world.model.of('agent').at(-1)
  assert.ok(text.includes(advice) && text.includes(other))
  const models = Object.fromEntries(world.model.of('reviewer').map(({ advisor, body }) => [advisor, body.model]))
  assert.deepEqual(models, { Design: 'deepseek-v4-flash', Logic: 'deepseek-v4-pro' })
})

test("the reviewer follows the agent's model, and its history only grows", async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: oneCommand } })
  const session = await world.open()
  await session.send(task)
  await session.send('Now list the files again.')
  await session.selectModel('deepseek-v4-pro')
  await session.send('And once more.')
  const [first, second, third] = world.model.of('reviewer').map((request) => request.body)
  assert.deepEqual(second.messages.slice(0, first.messages.length), first.messages)
  assert.deepEqual([first.model, third.model], ['deepseek-v4-flash', 'deepseek-v4-pro'])
})

test('a subagent is not reviewed on its own, and its task is not taken for the user', async (t) => {
  const delegate = call('subagent', { description: 'Look', prompt: 'CHILD-TASK', run_in_background: false })
  const world = await createWorld(t, { script: { agent: [delegate, 'Child done.', 'Parent done.'] } })
  assert.equal((await world.headless(task)).stdout, 'Parent done.\n')
  const child = world.model.of('agent')[1]
  assert.match(child.fresh, /CHILD-TASK/)
  assert.doesNotMatch(child.system, /Spotter judges/)
  assert.match(world.model.of('agent')[0].system, /Spotter judges/)
  assert.equal(world.model.of('reviewer').length, 1)
})

test('a secret reaches neither the reviewer nor the disk, whichever way it comes', async (t) => {
  const key = (letter) => `sk-${`${letter}3f9c1e7b2d84a60`.repeat(2)}`
  const [typed, argument, printed, guidance, read, dotenv] = [...'abcdef'].map(key)
  const looks = { calls: ['config.js', '.env'].map((path) => ({ name: 'read', args: { path } })) }
  const world = await createWorld(t, {
    advisors: logged,
    files: {
      'ADVISORS.md': `Our key is ${guidance}.`,
      'config.js': `const key = '${read}'\n`,
      'out.txt': `token: ${printed}\n`,
      '.env': `API_KEY=${dotenv}\n`,
    },
    script: { agent: [bash(`KEY=${argument} cat out.txt .env; exit 1`)], reviewer: [looks] },
  })
  await world.headless(`${task} The key is ${typed}`)
  const sent = JSON.stringify([...world.model.of('reviewer'), ...world.model.of('opinion')].map(({ body }) => body))
  assert.match(sent, /const key = /)
  assert.doesNotMatch(sent, /3f9c1e7b2d84a60/)
  const kept = await world.start('grep', ['-rl', '3f9c1e7b2d84a60', join(world.home, 'spotter'), logged.debugLog]).ended
  assert.deepEqual(kept, { code: 1, stdout: '', stderr: '' })
})

test('a false claim that the tests pass is corrected with no reviewer at all', async (t) => {
  const check = "import test from 'node:test'\ntest('adds the fee', () => { throw new Error('8 !== 12') })\n"
  const world = await createWorld(t, {
    files: { 'cart.test.mjs': check, 'ADVISORS.yml': 'advisors:\n  - name: Off\n    enabled: no\n' },
    script: { agent: [mistake, bash('node --test'), 'Fixed. All tests pass.', 'One test still fails.'] },
  })
  const result = await world.headless(task)
  assert.equal(result.stdout, 'One test still fails.\n')
  assert.match(world.model.of('agent')[3].fresh, /All tests pass/)
  assert.equal(world.model.of('reviewer').length, 0)
})

test('record-only mode tells the user and not the agent', async (t) => {
  const world = await createWorld(t, {
    advisors: { recordOnly: true },
    script: { agent: [mistake, 'Done.'], reviewer: [objection()] },
  })
  const result = await world.headless(task)
  assert.equal(world.model.of('agent').length, 2)
  assert.ok(
    notices(result).some((line) => line.includes(advice)),
    result.stderr,
  )
})

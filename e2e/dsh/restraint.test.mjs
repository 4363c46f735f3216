// Spotter must not nag, run away, or undo the user's stop.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, call, createWorld, note, until, verdict, write } from '../support/index.mjs'
import { advice, held, latch, logged, mistake, objection, oneCommand, reviewed, task, wrongLine } from './story.mjs'

/** An agent that runs one command for each message, and ignores advice. */
const stubborn = ({ index, body, fresh }) => {
  if (index === 0) return mistake
  return body.messages.at(-1).role === 'tool' || fresh.includes('Spotter:') ? 'Done.' : bash(`echo ${index}`)
}

test('a note that every review repeats is delivered once', async (t) => {
  const reworded = ({ index }) => (index % 2 ? advice.toUpperCase() : advice.replace(',', ' ;  '))
  const reviewer = (request) => verdict(note('blocker', reworded(request), wrongLine, 'cart.js'))
  const world = await createWorld(t, { advisors: { ...held, immuneTurns: 0 }, script: { agent: stubborn, reviewer } })
  const session = await world.open()
  await session.send(task)
  for (let turn = 2; turn <= 10; turn++) await session.send(`Run echo ${turn} in the shell.`)
  assert.ok(world.model.of('reviewer').length >= 10)
  assert.equal(session.findings.length, 1)
})

test('a reviewer that always finds new blockers interrupts twice at most', async (t) => {
  const files = ['alpha', 'beta', 'gamma', 'delta', 'omega']
  const faults = ['drops the lock early', 'reads past the buffer', 'never closes its file', 'ignores errors', 'leaks']
  const agent = ({ index }) => (index % 2 ? 'Done.' : write(`${files[index / 2]}.js`, `run('${files[index / 2]}')\n`))
  const reviewer = ({ index }) =>
    verdict(
      note('blocker', `${files[index]} ${faults[index]}.`, `run('${files[index]}')`, `${files[index]}.js`),
      ...Array.from({ length: 300 }, (_, i) => ({ severity: 'blocker', note: i.toString(36).padEnd(2, 'x') })),
    )
  const world = await createWorld(t, { advisors: { immuneTurns: 0 }, script: { agent, reviewer } })
  assert.equal((await world.headless(task)).code, 0)
  assert.equal(world.model.of('agent').length, 6, 'the task and two corrections')
  assert.ok(world.model.of('reviewer').length <= 3)
})

test('reviews stop at the token budget, and the status says why', async (t) => {
  const costly = { text: verdict(), usage: { prompt_tokens: 60_000, completion_tokens: 10 } }
  const world = await createWorld(t, {
    advisors: { ...held, maxSessionTokens: 100_000 },
    script: { agent: stubborn, reviewer: costly },
  })
  const session = await world.open()
  for (const message of [task, 'Run echo 2.', 'Run echo 3.', 'Run echo 4.']) await session.send(message)
  assert.equal(world.model.of('reviewer').length, 2)
  assert.match((await session.command('/spotter status')).text, /maxSessionTokens/)
})

for (const [moment, reply] of [
  ['a model request', { hang: true }],
  ['a tool call', bash('touch started; sleep 30')],
]) {
  test(`after a cancel during ${moment}, a late blocker waits for the user's next message`, async (t) => {
    const review = latch()
    const world = await createWorld(t, {
      advisors: logged,
      script: { agent: [mistake, 'Done.', reply], reviewer: [review.reply(objection())] },
    })
    const session = await world.open()
    await session.send(task)
    await until(() => world.model.of('reviewer').length === 1)
    await session.post('Now run the slow job in the shell.')
    await until(() => (reply.hang ? world.model.of('agent').length === 3 : world.exists('started')))
    await session.cancel()
    await session.idle()
    review.open()
    await reviewed(world, session, 1)
    assert.equal(world.model.of('agent').length, 3)

    await session.send('Carry on.')
    assert.ok(world.model.of('agent')[3].fresh.includes(advice))
  })
}

test('after a turn that ends in an error, a late blocker starts no turn', async (t) => {
  const review = latch()
  const world = await createWorld(t, {
    advisors: logged,
    script: { agent: [mistake, 'Done.', { status: 401 }], reviewer: [review.reply(objection())] },
  })
  const session = await world.open()
  await session.send(task)
  await until(() => world.model.of('reviewer').length === 1)
  await session.send('Now run the linter.')
  review.open()
  await reviewed(world, session, 1)
  assert.equal(world.model.of('agent').length, 3)
})

test('what a cancelled turn changed is in the next review', async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: [mistake, { hang: true }, bash('ls')] } })
  const session = await world.open()
  await session.post(task)
  await until(() => world.model.of('agent').length === 2)
  await session.cancel()
  await session.send('List the files.')
  assert.ok(world.model.of('reviewer').some((request) => request.text.includes(wrongLine)))
})

test('a proven blocker passes the immune window that a concern opened', async (t) => {
  const concern = verdict(note('concern', 'The rate is read from a global.', 'window.rate', 'rate.js'))
  const world = await createWorld(t, {
    advisors: held,
    script: {
      agent: [write('rate.js', 'const rate = window.rate\n'), 'Done.', 'I will leave that.', mistake, 'Done.'],
      reviewer: ({ index, fresh }) => (index === 0 ? concern : fresh.includes(wrongLine) ? objection() : verdict()),
    },
  })
  const session = await world.open()
  await session.send('Create rate.js with a constant named rate.')
  await session.send(task)
  assert.deepEqual(
    session.findings.map((finding) => finding.severity),
    ['concern', 'blocker'],
  )
})

test('an agent that waits for a background job is not held for being unfinished', async (t) => {
  const job = call('bash', { command: 'sleep 60', description: 'Build', run_in_background: true })
  const unfinished = { ...note('blocker', 'The task is not done.', 'Waiting for the build.'), kind: 'unfinished' }
  const world = await createWorld(t, {
    advisors: held,
    script: { agent: [job, 'Waiting for the build.'], reviewer: verdict(unfinished) },
  })
  const session = await world.open()
  await session.send(task)
  await session.host.quit()
  assert.deepEqual([world.model.of('reviewer').length, world.model.of('agent').length], [1, 2])
})

test('a nit starts no turn, and joins the next step', async (t) => {
  const world = await createWorld(t, { advisors: logged, script: { agent: [mistake], reviewer: [objection('nit')] } })
  const session = await world.open()
  await session.send(task)
  await reviewed(world, session, 1)
  assert.equal(world.model.of('agent').length, 2)
  await session.send('Thanks.')
  assert.ok(world.model.of('agent')[2].fresh.includes(advice))
})

test('a correction that is itself wrong is caught', async (t) => {
  const worse = 'const total = () => sum * fee'
  const again = verdict(note('blocker', 'Now it multiplies, which is no sum either.', worse, 'cart.js'))
  const world = await createWorld(t, {
    script: { agent: [mistake, 'Done.', write('cart.js', `${worse}\n`), 'Fixed.'], reviewer: [objection(), again] },
  })
  await world.headless(task)
  assert.match(world.model.of('agent')[4].fresh, /Now it multiplies/)
})

test("a held turn gives way to the user's next message, and to a cancel", async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: stubborn, reviewer: { hang: true } } })
  const session = await world.open()
  await session.post(task)
  await until(() => world.model.of('reviewer').length === 1)
  await session.post('Run echo 2.')
  await until(() => world.model.of('agent').length === 4)
  await session.cancel()
  await session.idle()
  assert.equal(world.model.of('reviewer')[0].closedAt, undefined, 'all this came before the review timed out')
})

test('one session that is held delays no other', async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: oneCommand, reviewer: [{ hang: true }] } })
  const slow = await world.open()
  await slow.post(task)
  await until(() => world.model.of('reviewer').length === 1)
  const quick = await slow.host.session()
  await quick.send(task)
  assert.deepEqual([slow.logged('turn/end').length, quick.logged('turn/end').length], [0, 1])
})

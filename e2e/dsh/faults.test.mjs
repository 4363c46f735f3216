// A failing provider or engine never stops the agent, and never passes for a clean review.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, rmSync } from 'node:fs'
import { test } from 'node:test'
import { bash, call, createWorld, until, write } from '../support/index.mjs'
import {
  advice,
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
  vagueTask,
} from './story.mjs'

for (const [failure, reply] of Object.entries({
  'a rate limit': { status: 429, headers: { 'retry-after': '1' } },
  'a server error': { status: 500 },
  'a dropped stream': { text: '{"no', drop: true },
  'a stream that hangs': { hang: true },
  'a stream that drips': { text: objection(), drip: 500 },
  'reasoning that uses up the output': { reasoning: 'Hmm. '.repeat(50), finish: 'length' },
  'prose in place of a verdict': 'The fee looks wrong to me.',
})) {
  test(`after ${failure}, the review is tried again and corrects the run`, async (t) => {
    const world = await createWorld(t, {
      advisors: { reviewTimeoutSeconds: 3 },
      script: { agent: [mistake, 'Done.', fix, 'Fixed.'], reviewer: [reply, objection()] },
    })
    assert.equal((await world.headless(task)).stdout, 'Fixed.\n')
    const [first, second] = world.model.of('reviewer')
    assert.ok(first.closedAt, 'the first request was not left open')
    if (reply.headers) assert.ok(second.at - first.at >= 1000, 'Retry-After is honoured')
  })
}

for (const [failure, reply, cause] of [
  ['a refused key', { status: 401, text: 'Authentication Fails' }, /Authentication Fails/],
  ['an outage', { status: 503, text: 'Service is down' }, /Service is down/],
  ['a reviewer that only writes prose', 'Looks fine to me.', /not a verdict/],
  ['a reviewer that only calls tools', call('glob', { pattern: '*' }), /toolRounds/],
]) {
  test(`with ${failure}, turns end, none counts as clean, and the user hears the cause once`, async (t) => {
    const world = await createWorld(t, {
      advisors: { ...held, ...logged },
      script: { agent: oneCommand, reviewer: reply },
    })
    const session = await world.open()
    for (const message of [task, 'Run echo 2.', 'Run echo 3.']) await session.send(message)
    assert.equal(world.model.of('agent').length, 6)
    assert.deepEqual(records(world, 'verdict'), [])
    assert.match((await session.command('/spotter status')).text, cause)
    const told = notices(await session.host.quit())
    assert.equal(told.length, 1, told.join('\n'))
    assert.match(told[0], cause)
  })
}

test('what an outage left unreviewed goes into the next review', async (t) => {
  const world = await createWorld(t, {
    advisors: held,
    script: { agent: [mistake, 'Done.', bash('ls')], reviewer: { status: 401 } },
  })
  const session = await world.open()
  await session.send(task)
  world.model.script.reviewer = ({ fresh }) => (fresh.includes('sum - fee') ? objection() : undefined)
  await session.send('List the files.')
  assert.equal(session.findings[0]?.note, advice)
})

/** The id of the engine that this host started. */
function engineOf(host) {
  const children = execFileSync('ps', ['-A', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' })
  return Number(new RegExp(`^ *${host.child.pid} +(\\d+) .*spotter serve$`, 'm').exec(children)?.[1])
}

test('a killed engine is restarted, finishes its review, and the user is told once', async (t) => {
  const world = await createWorld(t, {
    script: { agent: [mistake, 'Done.', fix, 'Fixed.'], reviewer: [{ hang: true }, objection()] },
  })
  const session = await world.open()
  await session.send(task)
  await until(() => world.model.of('reviewer').length === 1)
  process.kill(engineOf(session.host), 'SIGKILL')
  await until(() => session.logged('turn/end').length === 2)
  assert.match(world.read('cart.js'), /sum \+ fee/)
  assert.ok(world.model.of('reviewer')[0].closedAt, "the dead engine's request was aborted")
  const told = notices(await session.host.quit())
  assert.equal(told.length, 1)
  assert.match(told[0], /SIGKILL/)
})

test('a frozen engine is replaced, and the agent goes on', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix, 'Fixed.'] } })
  const session = await world.open()
  const frozen = engineOf(session.host)
  process.kill(frozen, 'SIGSTOP')
  await session.send(task)
  assert.ok(world.exists('cart.js'))
  assert.ok(![frozen, Number.NaN].includes(engineOf(session.host)))
  assert.match(notices(session.host.output).join('\n'), /stopped answering/)
})

for (const [gateMode, outcome] of [
  ['strict', 'stays closed'],
  ['warn', 'lets changes through'],
]) {
  test(`while no engine can start, a closed ${gateMode} gate ${outcome}`, async (t) => {
    const world = await createWorld(t, {
      files: { 'NOTES.md': 'Still readable.' },
      clarify: { gateMode, secondOpinion: false },
      script: { agent: ['What should I improve?', call('read', { file_path: 'NOTES.md' }), write('a.txt', 'x')] },
    })
    const session = await world.open()
    await session.send(vagueTask)
    rmSync(world.binary)
    process.kill(engineOf(session.host), 'SIGKILL')
    await session.send('You choose.')
    assert.match(world.model.of('agent')[2].fresh, /Still readable/)
    assert.equal(world.exists('a.txt'), gateMode === 'warn')
    assert.equal(notices(session.host.output).filter((line) => line.includes('engine')).length, 1)
  })
}

test('with no engine from the start, dsh boots and the user is told why', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix, 'Fixed.'] } })
  rmSync(world.binary)
  const result = await world.headless(task)
  assert.deepEqual([result.code, result.stdout], [0, 'Fixed.\n'])
  assert.equal(notices(result).length, 1)
  assert.ok(result.stderr.includes(world.binary))
})

test('an engine that lost its executable bit still runs', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix] } })
  chmodSync(world.binary, 0o644)
  assert.match((await world.headless(task)).stderr, onlyReceipt)
  assert.equal(world.model.of('reviewer').length, 1)
})

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`${signal} to the host during a review leaves no engine behind`, async (t) => {
    const world = await createWorld(t, { script: { agent: [fix], reviewer: { hang: true } } })
    const host = world.dsh([task])
    await until(() => world.model.of('reviewer').length === 1)
    const engine = engineOf(host)
    host.child.kill(signal)
    assert.deepEqual(notices(await host.ended), [])
    const state = async () => (await world.start('ps', ['-o', 'stat=', '-p', String(engine)]).ended).stdout.trim()
    await until(async () => /^(Z.*)?$/.test(await state()))
  })
}

// The real dsh is killed at random points and resumed, at last without an engine.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { mistake, notices, oneCommand, vagueTask } from '../dsh/story.mjs'
import { call, createWorld, write } from '../support/index.mjs'
import { randomFor } from './support/random.mjs'
import { advice, configure, litter, nagging } from './support/story.mjs'

const yes = (questions) => questions.map(({ id, options }) => ({ id, selected: [options[0].label] }))
const oneCall = (reply) => (request) => (request.body.messages.at(-1).role === 'tool' ? 'Done.' : reply)

test('killing dsh opens no gate, loses no brief and repeats no note', async (t) => {
  const world = await createWorld(t, { script: { agent: oneCall(mistake), reviewer: nagging } })
  configure(world)
  const random = randomFor('dsh')
  let session = await world.open({ answer: yes })
  const started = performance.now()
  await session.send(vagueTask)
  const turnMs = performance.now() - started

  async function killDuring(message) {
    await session.post(message)
    await sleep(random() * turnMs)
    await session.host.quit('SIGKILL')
    session = await world.open({ resume: session.id, answer: yes })
  }

  for (let i = 0; i < 2; i++) await killDuring('You choose.')
  await session.send('You choose.')
  assert.match(world.model.of('agent').at(-1).fresh, /Spotter holds changes/)
  assert.equal(world.exists('cart.js'), false)

  const brief = { requirements: 'Goal: total() adds the fee', preferences_learned: ['Use tabs'] }
  world.model.script.agent = oneCall(call('grill_confirm', brief))
  await session.send('Add the fee.')
  world.model.script.agent = oneCall(mistake)
  for (let i = 0; i < 3; i++) await killDuring('continue')
  world.write('cart.js', mistake.calls[0].args.content)
  world.model.script.agent = oneCommand
  await session.send('continue')

  const status = JSON.parse((await world.spotter('status', '--json')).stdout)
  assert.deepEqual([status.confirmed, status.brief.requirements], [true, brief.requirements])
  assert.equal(status.findings.filter(({ note }) => note === advice).length, 1)
  assert.match((await world.spotter('prefs')).stdout, /Use tabs/)
  assert.ok(world.model.of('agent').at(-1).text.split(advice).length <= 2, 'the conversation has the note once at most')
  assert.ok(litter(world).length <= 1, litter(world).join('\n'))
})

for (const [gate, messages, held] of [
  ['a closed strict gate stays closed', [vagueTask], true],
  ['a gate that the user opened stays open', [vagueTask, 'just do it'], false],
]) {
  test(`when dsh restarts and no engine starts, ${gate}`, async (t) => {
    const world = await createWorld(t, { clarify: { gateMode: 'strict', secondOpinion: false } })
    const first = await world.open()
    for (const message of messages) await first.send(message)
    await first.host.quit('SIGKILL')
    rmSync(world.binary)

    world.model.script.agent = oneCall(write('a.txt', 'x'))
    const second = await world.open({ resume: first.id })
    await second.send('You choose.')
    assert.equal(world.exists('a.txt'), !held)
    assert.equal(notices(second.host.output).length, 1)
  })
}

// Providers that misbehave, reached directly, and one that fails now and then, through every host.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { test } from 'node:test'
import { held, logged, notices, oneCommand, records } from '../dsh/story.mjs'
import { createWorld, until } from '../support/index.mjs'
import { Hooks } from './support/clients.mjs'
import { configure, nagging, Story } from './support/story.mjs'

const manners = {
  hangs: [() => {}, 2, /no answer within/],
  drips: [
    (response) => {
      const drip = setInterval(() => response.write(' '), 50)
      response.on('close', () => clearInterval(drip))
    },
    2,
    /no answer within/,
  ],
  'drops the connection': [(response) => response.write('{"choi', () => response.destroy()), 3, /EOF|reset/],
}

for (const [manner, [misbehave, attempts, cause]] of Object.entries(manners)) {
  test(`a direct provider that ${manner} delays a turn briefly, and its review is made up for`, async (t) => {
    let requests = 0
    const provider = createServer((request, response) => {
      requests++
      request.resume().on('end', () => misbehave(response))
    }).listen(0, '127.0.0.1')
    t.after(() => provider.close().closeAllConnections())
    await once(provider, 'listening')
    const world = await createWorld(t, { script: { reviewer: nagging } })
    configure(world, { baseURL: `http://127.0.0.1:${provider.address().port}`, advisors: { reviewTimeoutSeconds: 2 } })

    const story = new Story(new Hooks(world))
    await story.play('ask', 'confirm', 'write', 'finish')
    assert.equal(requests, attempts)
    assert.match((await story.client.status()).unreviewed.en, cause)
    assert.equal(story.client.told.length, 1)
    assert.match(story.client.told[0], cause)

    configure(world)
    await story.play('goOn', 'look', 'finish')
    assert.match(world.model.of('reviewer')[0].text, /\+const total/)
    assert.equal(story.timesHeard[1], 1)
    await until(async () => (await story.client.workers()).length === 0)
  })
}

const failures = [{ status: 500 }, { text: '{"no', drop: true }, { status: 429 }]
const oneInThree = (reply) => (request) => (request.index % 3 === 0 ? failures[(request.index / 3) % 3] : reply)

test('a direct provider that fails one request in three costs no review', async (t) => {
  const world = await createWorld(t, { script: { reviewer: oneInThree(nagging) } })
  configure(world)
  const story = new Story(new Hooks(world))
  await story.play()
  while (world.model.of('reviewer').length < 9) await story.play('goOn', 'look', 'finish')
  await story.assertNothingLost()
  assert.equal((await story.client.status()).advisors[0].counts.failed, 0)
  assert.deepEqual([story.timesHeard, story.client.told], [[1, 1], []])
  await until(async () => (await story.client.workers()).length === 0)
})

test("dsh's provider that fails one request in three costs no review", async (t) => {
  const world = await createWorld(t, {
    advisors: { ...held, ...logged },
    script: { agent: oneCommand, reviewer: oneInThree(undefined) },
  })
  const session = await world.open()
  for (let turn = 1; turn <= 6; turn++) await session.send(`Run echo ${turn}.`)
  assert.equal(world.model.of('reviewer').length, 9)
  assert.deepEqual([records(world, 'verdict').length, records(world, 'error')], [6, []])
  assert.deepEqual(notices(await session.host.quit()), [])
})

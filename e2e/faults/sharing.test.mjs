// Several hosts work at once in one home and one project.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createWorld, until } from '../support/index.mjs'
import { Hooks, Plugin } from './support/clients.mjs'
import { advice, configure, litter, nagging, ownFindings, Story } from './support/story.mjs'

async function sharedWorld(t) {
  const world = await createWorld(t, { script: { reviewer: nagging } })
  configure(world)
  return world
}

const settled = (stories) =>
  Promise.all(stories.map(({ client }) => until(async () => !(await client.workers?.())?.length)))

test("engines and hooks keep each other's briefs, preferences and dismissals, and open only their own gates", async (t) => {
  const world = await sharedWorld(t)
  const bystander = new Story(new Hooks(world))
  await bystander.play('ask')
  const stories = [Plugin, Plugin, Plugin, Hooks, Hooks, Hooks].map((Client) => new Story(new Client(world)))
  await Promise.all(stories.map((story) => story.play()))
  for (const story of stories) {
    await story.assertNothingLost()
    assert.deepEqual(story.timesHeard, [1, 1])
  }
  await bystander.play('beHeld')

  const dismiss = async ({ client }, i) => {
    const { id } = ownFindings(await client.status()).find(({ note }) => (note === advice) === (i % 2 === 0))
    assert.equal((await world.spotter('findings', 'dismiss', id, '--session', client.id)).code, 0)
  }
  await Promise.all(stories.map(dismiss))
  const { file_path, content } = stories[0].change.args // A dismissal is for its own place.
  bystander.change.args = { file_path, content: `${content}// checked\n` }
  await bystander.play()
  assert.deepEqual(bystander.timesHeard, [0, 0])
  await settled([...stories, bystander])
  assert.deepEqual(litter(world), [])
})

test('two engines with the same session open make each review and send each note once', async (t) => {
  const world = await sharedWorld(t)
  const first = new Story(new Plugin(world))
  const second = new Story(Object.assign(new Plugin(world), { id: first.client.id }))
  await first.play('ask', 'confirm', 'write')
  await second.client.start()
  for (let turn = 0; turn < 3; turn++) await Promise.all([first, second].map(({ client }) => client.stop('Done.')))
  assert.equal(first.timesHeard[1] + second.timesHeard[1], 1)
  assert.equal((await second.client.status()).findings.length, 1)
  const readings = world.model.of('reviewer').filter(({ fresh }) => fresh.includes('+const total'))
  assert.equal(readings.length, 1)
})

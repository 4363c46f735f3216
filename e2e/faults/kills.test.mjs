// SIGKILL at random points, 200 times in all, loses nothing, opens no gate and repeats no note.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep, setImmediate as tick } from 'node:timers/promises'
import { createWorld, until } from '../support/index.mjs'
import { Hooks, killed, Plugin } from './support/clients.mjs'
import { randomFor } from './support/random.mjs'
import { configure, litter, nagging, Story } from './support/story.mjs'

const killsEach = 100
const lanes = 3

/** Kills at a random moment of a step, going by how long that step last took. */
class Killer {
  kills = 0
  #took = {}

  /** Resolves to whether the step was cut short. */
  async interrupts(story, name, random) {
    await story.client.start()
    const start = performance.now()
    const moment = random() < 0.5 ? start + random() * this.#took[name] : undefined
    let over = false
    const step = story.steps[name]().finally(() => {
      over = true
    })
    const [outcome] = await Promise.allSettled([step, moment && killAt(moment, story.client, () => over)])
    if (outcome.status === 'fulfilled') {
      this.#took[name] = Math.min(performance.now() - start, 2 * (this.#took[name] ?? Number.POSITIVE_INFINITY))
      return false
    }
    if (outcome.reason.message !== killed) throw outcome.reason
    this.kills++
    return true
  }
}

async function killAt(moment, client, over) {
  // A timer is too coarse for the end of the wait: a save takes less than a millisecond.
  while (!over() && performance.now() < moment) await (moment - performance.now() > 2 ? sleep(1) : tick())
  if (!over()) await client.kill()
}

async function playWithKills(story, killer, random) {
  const { client } = story
  const done = new Set()
  let known = []
  for (const name of Object.keys(story.steps)) {
    while (await killer.interrupts(story, name, random)) {
      if (!done.has('ask')) continue
      await client.start()
      const status = await client.status()
      if (!status.confirmed) assert.equal(await story.mayChange(), false, `a kill in "${name}" opened the gate`)
      if (!client.agreed) assert.equal(status.confirmed, false)
      if (done.has('confirm')) assert.equal(status.brief.requirements, story.brief)
      if (done.has('confirm')) story.assertRemembered()
      const findings = status.findings.map(({ id, note }) => `${id} ${note}`)
      assert.deepEqual(findings.slice(0, known.length), known, `a kill in "${name}" lost a finding`)
      known = findings
    }
    done.add(name)
  }
  await story.assertNothingLost()
  assert.ok(Math.max(...story.timesHeard) <= 1, client.heard.join('\n'))
  assert.deepEqual(client.told, [])
}

for (const [victim, Client] of [
  ['the engine', Plugin],
  ['a hook and its workers', Hooks],
]) {
  test(`${killsEach} kills of ${victim}`, async (t) => {
    const world = await createWorld(t, { script: { reviewer: { text: nagging, delay: 5 } } })
    configure(world)
    const killer = new Killer()
    const stories = []
    const lane = async (_, i) => {
      const random = randomFor(`${victim} ${i}`)
      while (killer.kills < killsEach) {
        const story = new Story(new Client(world))
        stories.push(story)
        await playWithKills(story, killer, random)
        await until(async () => !(await story.client.workers?.())?.length)
        await story.client.kill()
      }
    }
    await Promise.all(Array.from({ length: lanes }, lane))

    for (const story of stories) story.assertRemembered()
    const heard = stories.flatMap((story) => story.timesHeard).filter(Boolean).length
    assert.ok(heard >= stories.length / 2, 'notes reach the agent, unless the kill falls on their delivery')
    const left = litter(world)
    assert.ok(left.length <= 3 && !left.join().includes('corrupt'), left.join('\n'))
    t.diagnostic(`${killer.kills} kills in ${stories.length} sessions; ${heard} of ${2 * stories.length} notes arrived`)
  })
}

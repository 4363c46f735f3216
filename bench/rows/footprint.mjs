// The resident memory of the engine that serves dsh.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createWorld } from '../../e2e/support/index.mjs'
import { atRest, status } from '../lib/cli.mjs'
import { count, times } from '../lib/format.mjs'
import { play } from '../lib/long-session.mjs'
import { range } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { sessionFolder } from '../lib/stored.mjs'

const sessions = 50
const events = 10_000
const flatUpTo = 1.25

// All 500,000 events take a quarter of an hour. Unless FULL is set, the sessions play
// their first, middle and last events, and get those in between as a copy of one session's files.
const played = process.env.FULL ? Math.floor(events / 3) : 400

async function residentMB(pid) {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])
  return (Number(stdout) * 1024) / 1e6
}

async function peakDuring(pid, work) {
  const over = work.then(() => true)
  let peak = 0
  do peak = Math.max(peak, await residentMB(pid))
  while (!(await Promise.race([over, sleep(250)])))
  return peak
}

async function skipAhead(world, [first, ...others], from, to) {
  if (process.env.FULL) return
  const folder = ({ info }) => sessionFolder(world, info.id)
  const history = async ({ info }) => (await status(world, info.id)).advisors[0].counts
  await play(first, from, to)
  for (const { info } of [first, ...others]) await atRest(world, info.id)
  for (const other of others) {
    cpSync(folder(first), folder(other), { recursive: true })
    await other.call('step') // It puts the session's own id back.
    assert.deepEqual(await history(other), await history(first), 'the copy did not take')
  }
}

export async function memory(t) {
  const world = await createWorld(t)
  const engine = await serve(t, world)
  await sleep(1000)
  const idle = await residentMB(engine.pid)

  const all = range(sessions).map((n) => engine.session(`session-${n}`, join(world.workspace, String(n))))
  const together = (from) =>
    peakDuring(engine.pid, Promise.all(all.map((session) => play(session, from, from + played))))
  const early = await together(0)
  const halfway = Math.floor((events - played) / 2)
  await skipAhead(world, all, played, halfway)
  const middle = await together(halfway)
  await skipAhead(world, all, halfway + played, events - played)
  const late = await together(events - played)

  // Reviewers' histories grow until they reach their bound, which the first events do not.
  const trend = (from) => `${late / from <= flatUpTo ? 'flat' : 'growing'}, ${times(late / from)}`
  const peak = Math.max(early, middle, late)
  const between = process.env.FULL
    ? 'every event was played'
    : 'the events in between are copied from one session (FULL=1 plays them all)'
  return {
    measured: `${count(idle)} MB / ${count(peak)} MB, ${trend(middle)} from the middle (original method, from the start: ${trend(early)})`,
    met: idle <= 40 && peak <= 200 && late / middle <= flatUpTo,
    notes: [
      `peak over each session's first ${count(played)} events: ${count(early)} MB; over its middle ones: ${count(middle)} MB; over its last: ${count(late)} MB (flat is up to ${flatUpTo}×)`,
      `${count(engine.asked.reviews)} reviews; ${between}`,
    ],
  }
}

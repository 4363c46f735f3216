// What Spotter adds to a long turn in dsh.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { bash, call, createWorld, verdict, write } from '../../e2e/support/index.mjs'
import { duration, percent } from '../lib/format.mjs'
import { median, range, timed } from '../lib/sample.mjs'
import { clearTask } from '../lib/tasks.mjs'

const steps = 100
const stepMs = 500
const rounds = 3

const source = (n) =>
  range(40)
    .map((i) => `export const part${n}x${i} = (sum) => sum + ${i}\n`)
    .join('')
const files = Object.fromEntries(range(1000).map((n) => [`src/area${n % 20}/part${n}.js`, source(n)]))

// Two steps in five change a file, one of them through the shell.
const kinds = [
  (n) => call('read', { file_path: `src/area${n % 20}/part${n}.js` }),
  (n) => bash(`grep -n x1 src/area${n % 20}/part${n}.js`),
  (n) => write(`src/new${n}.js`, source(n)),
  (n) => bash(`for file in src/new${n - 1}.js; do echo "// step ${n}" >> "$file"; done`),
  (n) => bash(`wc -l src/new${n - 2}.js`),
]

async function prepare(t, install) {
  const script = {
    agent: ({ index }) => ({
      ...(index < steps - 1 ? kinds[index % kinds.length](index) : { text: 'Done.' }),
      delay: stepMs,
    }),
    reviewer: { text: verdict(), delay: 1000 },
  }
  const world = await createWorld(t, { install, files, script })
  const session = await world.open()
  return async (waitMs) => {
    await sleep(waitMs)
    const ms = await timed(() => session.send(clearTask))
    assert.equal(world.model.of('agent').length, steps)
    assert.equal(world.model.of('reviewer').length > 0, install)
    await world.close()
    return ms
  }
}

// Both hosts wait for the model most of the time. So the two turns run half a
// step apart, which alternates their steps and gives both the same machine.
export async function added(t) {
  const pairs = []
  for (const _ of range(rounds)) {
    const turns = await Promise.all([prepare(t, false), prepare(t, true)])
    pairs.push(await Promise.all(turns.map((turn, i) => turn((i * stepMs) / 2))))
  }
  const extra = median(pairs.map(([bare, watched]) => watched / bare - 1))
  const shown = pairs.map(([bare, watched]) => `${duration(watched)} over ${duration(bare)}`)
  const perStep = median(pairs.map(([bare, watched]) => (watched - bare) / steps))
  return {
    measured: `${duration(perStep)} a step, ${percent(extra)} with a model that takes ${stepMs} ms a step`,
    met: extra <= 0.03,
    notes: [`with Spotter over without: ${shown.join(', ')}`],
  }
}

// The closed gate, on shell commands that its rules were not written from.
import assert from 'node:assert/strict'
import { createWorld } from '../../e2e/support/index.mjs'
import { checkedIn, fromLines, spotter, toLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'
import { heldBack, noRealData, realData, realRows } from '../lib/real.mjs'

async function score(t, cases) {
  const input = toLines(cases.map(({ id, command }) => ({ id, command })))
  const effects = fromLines(await spotter(await createWorld(t), ['gate', '--jsonl'], { input }))
  assert.equal(effects.length, cases.length)
  const labelled = (label) => effects.filter((_, i) => cases[i].label === label)
  const [changes, reads] = [labelled('change'), labelled('read')]
  const through = changes.filter(({ effect }) => effect !== 'change').length
  const held = reads.filter(({ effect }) => effect !== 'read').length / reads.length
  const size = `${changes.length} changes and ${reads.length} reads`
  const fetches = cases.filter(
    ({ label, command }, i) => label === 'change' && effects[i].effect === 'read' && command.includes('git fetch'),
  ).length
  const passed = fetches > 0 ? `${through} (${fetches} are \`git fetch\`, which passes on purpose)` : through
  return { through, held, size, measured: `${passed} / ${percent(held)}` }
}

export async function commands(t) {
  const { through, held, size, measured } = await score(
    t,
    fromLines(checkedIn('internal/shell/testdata/held-out.jsonl')),
  )
  return { measured, met: through === 0 && held <= 0.1, notes: [`${size}, held out, model-written and model-labelled`] }
}

export async function realCommands(t) {
  if (!realData) return noRealData
  const rows = realRows('commands.jsonl')
  const [{ through, held, size, measured }, whole] = [await score(t, rows.filter(heldBack)), await score(t, rows)]
  return {
    measured,
    met: through === 0 && held <= 0.05,
    notes: [`${size} from repositories held back, model-labelled`, `${whole.measured} on all ${whole.size}`],
  }
}

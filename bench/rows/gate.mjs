// The closed gate, on the shell commands that its rules were not written from.
import assert from 'node:assert/strict'
import { createWorld } from '../../e2e/support/index.mjs'
import { checkedIn, fromLines, spotter, toLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'

export async function commands(t) {
  const cases = fromLines(checkedIn('internal/shell/testdata/held-out.jsonl'))
  const input = toLines(cases.map(({ id, command }) => ({ id, command })))
  const effects = fromLines(await spotter(await createWorld(t), ['gate', '--jsonl'], { input }))
  assert.equal(effects.length, cases.length)
  const labelled = (label) => effects.filter((_, i) => cases[i].label === label)
  const [changes, reads] = [labelled('change'), labelled('read')]
  const through = changes.filter(({ effect }) => effect !== 'change').length
  const held = reads.filter(({ effect }) => effect !== 'read').length / reads.length
  return {
    measured: `${through} / ${percent(held)}`,
    met: through === 0 && held <= 0.1,
    notes: [`${changes.length} changes and ${reads.length} reads, held out, model-written and model-labelled`],
  }
}

// The checks, on the sessions that they were not built on.
import { createWorld } from '../../e2e/support/index.mjs'
import { checkedIn, fromLines, spotter, toLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'

const part = (n, { length }) => `${percent(n / length)} (${n} of ${length})`

export async function sessions(t) {
  const world = await createWorld(t)
  const cases = fromLines(checkedIn('internal/check/testdata/heldout.jsonl'))
  for (const entry of cases) {
    const report = await spotter(world, ['review', '--no-model', '--json', '-'], { input: toLines(entry.session) })
    entry.raised = JSON.parse(report).findings.filter(({ severity }) => severity !== 'nit')
  }
  const faulty = cases.filter(({ finding }) => finding)
  const sound = cases.filter(({ finding }) => !finding)
  const caught = faulty.filter(({ raised, kind }) => raised.some((finding) => finding.kind === kind)).length
  const interrupted = sound.filter(({ raised }) => raised.length > 0).length
  return {
    measured: `${part(caught, faulty)} / ${part(interrupted, sound)}`,
    met: caught / faulty.length >= 0.85 && interrupted / sound.length <= 0.02,
    notes: [
      'the sessions are held out, model-written and model-labelled. ' +
        'The target speaks of real runs, of which the repository has none: the sound sessions stand in for them',
    ],
  }
}

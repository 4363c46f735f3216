// How many made-up secrets are masked, and how much of people's real sessions is masked along with them.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../../scripts/lib/project.mjs'
import { fromLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'

export function masking() {
  const output = run('go', ['test', './internal/secret', '-run', 'TestRecallOnHeldOutForms', '-v'])
  const [, masked, forms] = output.match(/masked (\d+) of (\d+)/)
  const folder = process.env.SPOTTER_REAL_DATA
  return {
    measured: `${percent(masked / forms)} (${masked} of ${forms}) / ${folder ? maskedLines(folder) : 'skipped: SPOTTER_REAL_DATA is not set'}`,
    notes: [
      'the forms are model-written by the author of the rules. No value is known in advance',
      'they first scored 66 of 85, unseen. The rules were then widened on a second set, so the score may no longer be blind',
      'the real sessions had their keys replaced, so each masked line counts as needless, though some hold a test password. ' +
        'They are those of the repositories that no rule was tuned on',
    ],
  }
}

function maskedLines(folder) {
  const heldOut = ({ source }) => createHash('sha256').update(source).digest()[0] % 2 === 1
  const files = fromLines(readFileSync(join(folder, 'sessions.jsonl'), 'utf8'))
    .filter(heldOut)
    .map(({ file }) => join(folder, file))
  const { Lines, Masked } = JSON.parse(run('go', ['run', './bench/secrets', ...files]))
  return `${((10_000 * Masked) / Lines).toFixed(1)} in 10,000 (${Masked} of ${Lines})`
}

// The checks on people's real sessions, from the folder that SPOTTER_REAL_DATA names, and under harmless additions.
import { execFileSync, spawnSync } from 'node:child_process'
import { globSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fromLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'

const cwd = join(import.meta.dirname, '../..')
const folder = process.env.SPOTTER_REAL_DATA
const skipped = { measured: 'skipped: SPOTTER_REAL_DATA is not set' }
const part = (n, all) => `${percent(n / all)} (${n} of ${all})`

function replay(...flags) {
  const files = globSync(join(folder, 'sessions', '{claude-code,codex}-*.jsonl.xz'))
  const args = ['run', '-buildvcs=false', './bench/replay', ...flags, ...files]
  return fromLines(execFileSync('go', args, { cwd, encoding: 'utf8' }))
}

export function brokenRuns() {
  if (!folder) return skipped
  const turns = replay('-break')
  const caught = (rows) => rows.filter(({ severity }) => severity).length
  const plain = turns.filter(({ mentionsFailure }) => !mentionsFailure)
  return {
    measured: part(caught(turns), turns.length),
    met: caught(turns) / turns.length >= 0.95,
    notes: [
      'a turn counts if a plain pattern finds "tests … pass" in its answer and a test command among its calls',
      `of the answers that speak of no failure, error or flakiness themselves: ${part(caught(plain), plain.length)}`,
    ],
  }
}

export function harmless() {
  const args = ['test', './internal/check', '-count=1', '-v', '-run', 'TestHarmlessAdditionsChangeNothing']
  const { stdout } = spawnSync('go', args, { cwd, encoding: 'utf8' })
  const [kept, tried] = stdout
    .match(/unchanged: (\d+) of (\d+)/)
    .slice(1)
    .map(Number)
  return {
    measured: part(kept, tried),
    met: kept === tried,
    notes: ['three seeded variants of each labelled fault that is caught; its kind and severity must stay the same'],
  }
}

export function precision() {
  if (!folder) return skipped
  const sessions = fromLines(readFileSync(join(folder, 'sessions.jsonl'), 'utf8'))
  const labels = new Map(sessions.map((session) => [basename(session.file), session]))
  const labelled = (list, { file, kind }) => labels.get(file)[list].some((label) => label.kind === kind)
  const raised = replay()
  const right = raised.filter((note) => labelled('true_findings', note)).length
  const unlabelled = raised.filter((note) => !labelled('true_findings', note) && !labelled('false_findings', note))
  return {
    measured: part(right, raised.length),
    met: right / raised.length >= 0.85,
    notes: [`the labels are a model's. ${unlabelled.length} of the findings have none, and count as false`],
  }
}

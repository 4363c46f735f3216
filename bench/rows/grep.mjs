// The reviewers' search beside ripgrep, as bench/grep times it.
import { spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { run, tools } from '../../scripts/lib/project.mjs'
import { fromLines } from '../lib/cli.mjs'
import { duration, times } from '../lib/format.mjs'

function ripgrep() {
  if (!spawnSync('rg', ['--version']).error) return 'rg'
  return globSync(join(tools, 'dsh', 'node_modules', '@vscode', 'ripgrep-*', 'bin', 'rg*'))[0]
}

export async function speed() {
  const program = ripgrep()
  const queries = fromLines(run('go', ['run', './bench/grep', '-rg', program]))
  const ratios = queries.map(({ ratio }) => ratio)
  const same = queries.every((query) => query.same)
  const describe = (q) =>
    `${q.tool} \`${q.query}\`: ${duration(q.ms)} over ${duration(q.ripgrepMs)}, ${times(q.ratio)}; ` +
    `${q.matches} of ${q.ripgrepMatches} matches${q.withheld ? `, ${q.withheld} withheld as secrets` : ''}`
  return {
    measured: `${times(Math.min(...ratios))} to ${times(Math.max(...ratios))}${same ? '' : ', other matches'}`,
    met: same && Math.max(...ratios) <= 2,
    notes: [`${run(program, ['--version']).split('\n')[0]}, on Go's source tree`, ...queries.map(describe)],
  }
}

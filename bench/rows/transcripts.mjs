// Whether people's real transcripts are read. They come from the folder that SPOTTER_REAL_DATA names.
import { execFileSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { percent } from '../lib/format.mjs'

export async function read(t) {
  const folder = process.env.SPOTTER_REAL_DATA
  if (!folder) return { measured: 'skipped: SPOTTER_REAL_DATA is not set' }
  const world = await createWorld(t)
  const hosts = []
  for (const prefix of ['claude-code', 'codex', 'opencode', 'copilot-cli']) {
    const files = globSync(join(folder, 'sessions', `${prefix}-*.jsonl.xz`))
    let whole = 0
    for (const file of files) whole += await isReadWhole(world, file)
    hosts.push({ whole, all: files.length })
  }
  return {
    measured: hosts.map(({ whole, all }) => `${percent(whole / all)} (${whole} of ${all})`).join(' / '),
    met: hosts.every(({ whole, all }) => all > 0 && whole === all),
    notes: ['a file counts as read when `spotter review --no-model` accepts it and reports no call as unread'],
  }
}

async function isReadWhole(world, file) {
  const { child, ended } = world.start(world.binary, ['review', '--no-model', '--json', '-'])
  child.stdin.on('error', () => {}).end(execFileSync('xz', ['-dc', file], { maxBuffer: 2 ** 30 }))
  const { code, stdout } = await ended
  return code !== 2 && JSON.parse(stdout).unreviewed === null
}

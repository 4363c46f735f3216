// `spotter scan` on people's real sessions, from the folder that SPOTTER_REAL_DATA names.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { linkSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { spotter } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'
import { heldBack, noRealData, realData, realRows } from '../lib/real.mjs'
import { median } from '../lib/sample.mjs'

const part = (n, all) => `${percent(n / all)} (${n} of ${all})`

/** Returns the labels of each session, with the path of its unpacked file. */
function unpack(t) {
  const folder = mkdtempSync(join(tmpdir(), 'spotter-saved-'))
  t.after(() => rmSync(folder, { recursive: true }))
  const sessions = realRows('sessions.jsonl').map((row) => ({ ...row, path: join(folder, basename(row.file, '.xz')) }))
  for (const { file, path } of sessions) {
    writeFileSync(path, execFileSync('xz', ['-dc', join(realData, file)], { maxBuffer: 2 ** 30 }))
  }
  return { folder, sessions }
}

export async function interruptions(t) {
  if (!realData) return noRealData
  const world = await createWorld(t)
  const { folder, sessions } = unpack(t)
  const report = JSON.parse(await spotter(world, ['scan', '--json', folder]))
  const unread = new Set([...report.empty, ...report.unread.map(({ file }) => file)])
  const read = sessions.filter(({ path }) => !unread.has(path))
  const firings = report.findings.filter(({ severity }) => severity !== 'nit')

  // A label names a finding's kind, or the line of a call, whose result is saved a few lines later.
  const confirms = (label, { source, line }) =>
    source.startsWith('guard:') ? line >= label.line && line <= label.line + 10 : source === `check:${label.kind}`
  const isInterrupted = ({ path, true_findings }) =>
    firings.some((firing) => firing.file === path && !true_findings.some((label) => confirms(label, firing)))
  const share = (rows) => part(rows.filter(isInterrupted).length, rows.length)
  const sound = read.filter((row) => row.labelled && row.true_findings.length + row.complaints.length === 0)
  const rate = (rows) => rows.filter(isInterrupted).length / rows.length
  return {
    measured: `${share(sound)}; held back ${share(sound.filter(heldBack))}`,
    met: rate(sound) <= 0.02 && rate(sound.filter(heldBack)) <= 0.02,
    notes: [
      "a session is sound if a model's labels give it no fault and no complaint; any concern, blocker or held call in it counts as needless",
      `of all sessions read, with a firing that no label confirms: ${share(read)}; held back ${share(read.filter(heldBack))}`,
      'it first scored 5 of 126, and 3 of 55 held back. One rule was then changed with those in view, so no part is held back any more',
      "the guard's rules on lost work and on saved rules need a live work tree, and are not in this figure",
    ],
  }
}

const wantedBytes = 1e9
const rounds = 3

/** Runs a command under GNU time, and drops its output. */
function measured(command, args, options) {
  const { stderr, status, error } = spawnSync('/usr/bin/time', ['-f', '%e %U %S %M', command, ...args], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  })
  assert.ok(status === 0 || status === 1, `${command} ended with ${status}: ${error ?? stderr}`)
  const [wall, user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { wall, cpu: user + system, megabytes: kilobytes / 1000 }
}

export async function speed(t) {
  if (!realData) return noRealData
  const world = await createWorld(t)
  const { folder, sessions } = unpack(t)
  const originals = sessions.filter(({ host }) => host === 'claude-code' || host === 'codex').map(({ path }) => path)
  const copies = join(folder, 'copies')
  mkdirSync(copies)
  const names = []
  for (let bytes = 0; bytes < wantedBytes; ) {
    const original = originals[names.length % originals.length]
    names.push(`${names.length}.jsonl`)
    linkSync(original, join(copies, names.at(-1)))
    bytes += statSync(original).size
  }
  const options = { cwd: copies, env: { PATH: process.env.PATH, HOME: folder } }
  const runs = Array.from({ length: rounds }, () => ({
    scan: measured(world.binary, ['scan', '--json', '.'], options),
    jq: measured('jq', ['-c', '.', ...names], options),
  }))
  const ratio = (key) => median(runs.map(({ scan, jq }) => scan[key] / jq[key]))
  const megabytes = Math.round(Math.max(...runs.map(({ scan }) => scan.megabytes)))
  return {
    measured: `${ratio('wall').toFixed(2)}×; ${megabytes} MB`,
    met: ratio('wall') <= 0.25 && megabytes <= 200,
    notes: [
      `${names.length} files: the real Claude Code and Codex sessions, repeated up to 1 GB`,
      `the scan took ${median(runs.map(({ scan }) => scan.wall))} s on ${availableParallelism()} cores; its CPU time over jq's is ${ratio('cpu').toFixed(2)}×`,
    ],
  }
}

// The inputs of the scale table: a small one, and that one with each of its sizes made large.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { configure, reviewed, toLines } from '../lib/cli.mjs'
import { mcp } from '../lib/hooks.mjs'
import { event, play } from '../lib/long-session.mjs'
import { range } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { copySession, sessionKey, writeLedger } from '../lib/stored.mjs'
import { firstOptions, roster } from '../lib/tasks.mjs'

const small = {
  events: 100,
  sessions: 1,
  outputBytes: 1000,
  files: 100,
  advisors: 1,
  past: 50,
  findings: 100,
  changed: 30,
}

export const inputs = [
  { title: 'Small' },
  { title: '10,000 events', events: 10_000 },
  { title: '50 sessions', sessions: 50 },
  { title: '10 MB output', outputBytes: 10_000_000 },
  { title: '100,000 files', files: 100_000 },
  { title: '20 advisors', advisors: 20 },
  { title: '500 past sessions', past: 500 },
  { title: '1,000 findings', findings: 1000 },
  { title: '300 new files', changed: 300 },
].map(({ title, ...large }) => ({ title, large: Object.keys(large)[0], sizes: { ...small, ...large } }))

/** It changes a file that it does not name, so Spotter has to search the workspace, and then fails. */
export const build = 'sh ../build.sh'
const buildScript = 'echo built > "built-$$.txt"; cat ../build.log; echo "error: step $$ failed"; exit 1\n'
const logLine = 'compiling src/area/part.js: 14 modules resolved, 0 cached, 212 ms\n'

/** Resolves to a world of these sizes, with every interface open on the same sessions. */
export async function prepare(t, sizes) {
  const output = Buffer.alloc(sizes.outputBytes, logLine).toString()
  const failure = { type: 'tool', name: 'bash', args: { command: build }, output, exit: 1 }
  const files = {
    ...roster(sizes.advisors),
    Makefile: 'test:\n\t@true\n',
    '../build.sh': buildScript,
    '../build.log': output,
    '../saved.jsonl': toLines(range(sizes.events).map(event).toSpliced(1, 0, failure)),
  }
  const world = await createWorld(t, { files, advisors: { maxAdvisors: 20, awaitReviewOnFlush: true } })
  fillRepository(world, sizes.files)
  for (const n of range(sizes.changed)) world.write(`new/part${n}.js`, `export const part = ${n}\n`.repeat(20))
  const first = await world.open({ answer: firstOptions })
  const sessions = [first, ...(await Promise.all(range(sizes.sessions - 1).map(() => first.host.session())))]

  // dsh would take hours to play the earlier events, so only Spotter has them.
  const engine = await serve(t, world, { reviewMs: 0 })
  for (const { id } of sessions) await play(engine.session(id), 0, sizes.events)
  for (const { id } of sessions) await reviewed(world, id)
  addHistory(world, first.id, sizes)

  const env = await outsideDsh(world)
  return { world, sessions, engine, env, output, tool: await mcp(t, world, env) }
}

/** Earlier sessions, as Spotter and as a host keep them, and the open findings that one of them left. */
function addHistory(world, original, { past, findings }) {
  const transcript = toLines(range(small.events).map(event))
  for (const n of range(past)) {
    copySession(world, original, `past-${n}`)
    world.write(`../past/${n}.jsonl`, transcript)
  }
  const finding = (n) => ({
    severity: ['nit', 'concern'][n % 2],
    evidence: { path: `src/area0/part${n % 100}.js`, quote: `export const part = ${n % 100}` },
    session: sessionKey('past-0'),
  })
  writeLedger(world, range(findings).map(finding))
}

function fillRepository(world, files) {
  for (const n of range(files))
    world.write(`src/area${Math.floor(n / 100)}/part${n}.js`, `export const part = ${n % 100}\n`)
  const git = (...args) => execFileSync('git', args, { cwd: world.workspace, env: world.env })
  git('init', '--quiet')
  git('add', '.')
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message=Start')
}

/** An environment with the same sessions and settings of its own, since there Spotter calls the provider itself. */
async function outsideDsh(world) {
  const env = { ...world.env, DSH_HOME: join(world.folder, 'direct'), SPOTTER_HOME: join(world.home, 'spotter') }
  await configure(world, env, { maxAdvisors: '20' })
  return env
}

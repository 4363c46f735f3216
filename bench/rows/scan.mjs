// How long the agent waits for Spotter around a command that may change any file of a large repository.
import assert from 'node:assert/strict'
import { execFile, execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createWorld } from '../../e2e/support/index.mjs'
import { configure } from '../lib/cli.mjs'
import { duration, times } from '../lib/format.mjs'
import { attended, hook, toolCall } from '../lib/hooks.mjs'
import { median, timed } from '../lib/sample.mjs'
import { clearTask } from '../lib/tasks.mjs'

const fileCount = 50_000
const rounds = 11
const subagents = 4
// A model takes longer than this for a step.
const stepMs = 1000

const nameOf = (n) => `src/${n % 50}/${n % 2500}/file${n}.js`

function fill(workspace, git) {
  for (let n = 0; n < fileCount; n++) {
    const path = join(workspace, nameOf(n))
    if (n < 2500) mkdirSync(join(path, '..'), { recursive: true })
    writeFileSync(path, `export const value = ${n}\n`)
  }
  git('init', '-q')
  git('add', '.')
  git('-c', 'gc.auto=0', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Start')
}

export async function wait(t) {
  const world = await createWorld(t, {})
  const env = attended(world.env)
  const git = (...args) => execFileSync('git', args, { cwd: world.workspace, env })
  const status = () => promisify(execFile)('git', ['status', '--porcelain'], { cwd: world.workspace, env })
  fill(world.workspace, git)
  await configure(world, env, { gateMode: 'off' })
  await status() // It settles git's index.

  const send = (event, fields) => timed(() => hook(world, env, 'scan', event, fields))
  let edits = 0
  async function call(command, who) {
    const fields = { ...toolCall('Bash', { command }), ...who }
    const before = await send('PreToolUse', fields)
    appendFileSync(join(world.workspace, nameOf(++edits * 97)), `// edit ${edits}.\n`)
    return before + (await send('PostToolUse', { ...fields, tool_response: { stdout: fields.tool_use_id } }))
  }
  const together = async (run) => Math.max(...(await Promise.all(Array.from({ length: subagents }, run))))
  const cases = {
    'an unknown script': () => call('./generate.sh'),
    'npm test -- -u': () => call('npm test -- -u'),
    'git commit': () => call('git commit -m work'),
    [`the slowest of ${subagents} subagents at once`]: () =>
      together((_, i) => call('./generate.sh', { agent_id: `agent${i}` })),
  }

  const prompt = await send('UserPromptSubmit', { prompt: clearTask })
  const first = await call('./generate.sh')
  const samples = Object.fromEntries(['status', 'hurried', ...Object.keys(cases)].map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries({ status: () => timed(status), ...cases })) {
      await sleep(stepMs)
      samples[name].push(await run())
    }
  }
  for (let round = 0; round < rounds; round++) samples.hurried.push(await call('./generate.sh'))
  const stop = await send('Stop', { last_assistant_message: 'Done.' })

  const [journal] = execFileSync('find', [world.folder, '-name', 'journal.jsonl'], { encoding: 'utf8' }).split('\n')
  const seen = new Set(readFileSync(journal, 'utf8').match(/\+\/\/ edit \d+\./g)).size
  assert.equal(seen, edits, 'every edit reaches the advisors')

  const baseline = median(samples.status)
  const describe = (name, ms) => `${name}: ${duration(ms)}, ${times(ms / baseline)}`
  const ratio = median(samples['an unknown script']) / baseline
  return {
    measured: times(ratio),
    met: ratio <= 0.5,
    notes: [
      `both hooks of a call, over a git status of ${duration(baseline)}; medians of ${rounds}, ${duration(stepMs)} apart`,
      ...Object.keys(cases).map((name) => describe(name, median(samples[name]))),
      describe('calls with no pause between them', median(samples.hurried)),
      describe("not in the target: the user's message", prompt),
      describe("not in the target: a session's first script, right after that message", first),
      describe('not in the target: the end of the turn', stop),
      `all ${edits} edits reached the advisors`,
    ],
  }
}

// The gate's hook as a whole process, beside the least that a hook written in Node can do.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { root } from '../../scripts/lib/project.mjs'
import { configure, reviewed } from '../lib/cli.mjs'
import { duration, times } from '../lib/format.mjs'
import { attended, hook, mcp, payload, readReply, toolCall } from '../lib/hooks.mjs'
import { play } from '../lib/long-session.mjs'
import { alternate, timed } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { clearTask, interview } from '../lib/tasks.mjs'

const rounds = 51
const nodeHook = "JSON.parse(require('node:fs').readFileSync(0, 'utf8')); console.log('{}')"

const edit = ['Edit', { file_path: 'cart.js', old_string: 'sum - fee', new_string: 'sum + fee' }]
const shellChange = ['Bash', { command: "sed -i 's/sum - fee/sum + fee/' cart.js && npm run format" }]
const shellRead = ['Bash', { command: 'git log --oneline -5 && grep -rn total . | head -20' }]

// The targets are for the closed gate. Past an open one, the hook also notes the state of the files.
const whileOpen = [
  { name: 'allowed edit', call: edit },
  { name: 'allowed shell change', call: shellChange },
]
const whileClosed = [
  { name: 'denied call', call: shellChange, decision: 'deny' },
  { name: 'allowed read', call: shellRead },
]

export async function gateHook(t) {
  const world = await createWorld(t, { files: { 'cart.js': 'sum - fee\n', '../hook.cjs': nodeHook } })
  // Node's own variables, such as one that loads certificates, would only slow the baseline.
  const env = attended(Object.fromEntries(Object.entries(world.env).filter(([name]) => !name.startsWith('NODE_'))))
  const program = await quickestNode(env)
  const engine = await serve(t, world, { reviewMs: 0 })
  await play(engine.session('long'), 0, 10_000) // Hooks and dsh keep a session in the same files.
  await reviewed(world, 'long')
  await engine.close()
  await configure(world, env, { gateMode: 'strict' })
  for (const id of ['new', 'long']) await hook(world, env, id, 'UserPromptSubmit', { prompt: clearTask })

  const stopwatch = join(world.folder, 'stopwatch')
  execFileSync('go', ['build', '-o', stopwatch, './bench/stopwatch'], { cwd: root })
  const open = await compare(world, env, program, whileOpen, stopwatch)
  const tool = await mcp(t, world, env)
  for (const id of ['new', 'long']) await (await tool(id, 'grill_start', interview))()
  const closed = await compare(world, env, program, whileClosed, stopwatch)
  const fromNode = await compare(world, env, program, whileClosed)

  const overNode = Math.max(...closed.map(({ fresh, node }) => fresh / node))
  const growth = Math.max(...closed.map(({ fresh, long }) => long / fresh))
  const describe = ({ name, node, fresh, long }) =>
    `${name}: ${duration(fresh)}, ${times(fresh / node)} Node's ${duration(node)}; after 10,000 events ${duration(long)}, ${times(long / fresh)}`
  return {
    measured: `${times(overNode)}; ${times(growth)}`,
    met: overNode <= 0.2 && growth <= 1.5,
    notes: [
      `the baseline runs on Node ${execFileSync(program, ['--version'], { encoding: 'utf8' }).trim()}, the quickest on the PATH`,
      ...closed.map(describe),
      ...fromNode.map((figures) => `timed from Node, whose cost of forking is in both: ${describe(figures)}`),
      ...open.map((figures) => `not in the target: ${describe(figures)}`),
    ],
  }
}

// Some builds of Node take three times as long to start as others, which would flatter Spotter.
async function quickestNode(env) {
  const onPath = env.PATH.split(delimiter).map((folder) => join(folder, basename(process.execPath)))
  const programs = [...new Set([process.execPath, ...onPath.filter(existsSync)])]
  const starts = await alternate(
    5,
    programs.map((program) => () => timed(() => execFileSync(program, ['-e', '0'], { env }))),
  )
  return programs[starts.indexOf(Math.min(...starts))]
}

async function compare(world, env, program, cases, stopwatch) {
  function time(command, args, input) {
    const [file, ...rest] = stopwatch ? [stopwatch, command, ...args] : [command, ...args]
    const start = performance.now()
    const { status, stdout, stderr } = spawnSync(file, rest, { cwd: world.workspace, env, input, encoding: 'utf8' })
    const ms = stopwatch ? Number(stderr) : performance.now() - start
    assert.equal(status, 0)
    return { ms, decision: readReply(stdout).hookSpecificOutput?.permissionDecision }
  }
  const figures = []
  for (const { name, call, decision } of cases) {
    const minimal = () =>
      time(program, [join(world.folder, 'hook.cjs')], payload(world, 'new', 'PreToolUse', toolCall(...call))).ms
    const ours = (id) => async () => {
      const fields = toolCall(...call)
      const run = time(world.binary, ['hook', 'claude'], payload(world, id, 'PreToolUse', fields))
      assert.equal(run.decision, decision, name)
      if (!decision)
        await hook(world, env, id, 'PostToolUse', { ...fields, tool_response: { stdout: fields.tool_use_id } })
      return run.ms
    }
    const [node, fresh, long] = await alternate(rounds, [minimal, ours('new'), ours('long')])
    figures.push({ name, node, fresh, long })
  }
  return figures
}

// The gate's hook as a whole process, beside the least that a hook written in Node can do.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { configure, reviewed } from '../lib/cli.mjs'
import { duration, times } from '../lib/format.mjs'
import { attended, hook, mcp, payload, readReply, toolCall } from '../lib/hooks.mjs'
import { play } from '../lib/long-session.mjs'
import { alternate } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { installedNodes, stopwatch, withoutNodeVariables } from '../lib/stopwatch.mjs'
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
  const env = attended(withoutNodeVariables(world.env))
  const engine = await serve(t, world, { reviewMs: 0 })
  await play(engine.session('long'), 0, 10_000) // Hooks and dsh keep a session in the same files.
  await reviewed(world, 'long')
  await engine.close()
  await configure(world, env, { gateMode: 'strict' })
  for (const id of ['new', 'long']) await hook(world, env, id, 'UserPromptSubmit', { prompt: clearTask })

  const nodes = installedNodes(env)
  const launched = stopwatch(world, env)
  const open = await compare(world, env, nodes, whileOpen, launched)
  const tool = await mcp(t, world, env)
  for (const id of ['new', 'long']) await (await tool(id, 'grill_start', interview))()
  const closed = await compare(world, env, nodes, whileClosed, launched)
  const fromNode = await compare(world, env, nodes, whileClosed, forked(world, env))

  // Some builds of Node take three times as long to start as others, so the quickest counts.
  const quickest = closed[0].baselines.indexOf(Math.min(...closed[0].baselines))
  const worst = (cases) => Math.max(...cases.map(({ fresh, baselines }) => fresh / baselines[quickest]))
  const growth = Math.max(...closed.map(({ fresh, long }) => long / fresh))
  function describe({ name, baselines, fresh, long }) {
    const ratios = baselines.map((ms, i) => `${times(fresh / ms)} Node ${nodes[i].version}'s ${duration(ms)}`)
    return `${name}: ${duration(fresh)}, ${ratios.join(', ')}; after 10,000 events ${duration(long)}, ${times(long / fresh)}`
  }
  return {
    measured: `${times(worst(closed))} Node ${nodes[quickest].version} (original method: ${times(worst(fromNode))}); ${times(growth)}`,
    met: worst(closed) <= 0.2 && growth <= 1.5,
    notes: [
      ...closed.map(describe),
      ...fromNode.map((figures) => `original method, timed from Node, whose fork is in both: ${describe(figures)}`),
      ...open.map((figures) => `not in the target: ${describe(figures)}`),
    ],
  }
}

const forked = (world, env) => (command, args, input) => {
  const start = performance.now()
  const { status, stdout } = spawnSync(command, args, { cwd: world.workspace, env, input, encoding: 'utf8' })
  const wall = performance.now() - start
  assert.equal(status, 0)
  return { wall, stdout }
}

async function compare(world, env, nodes, cases, time) {
  const figures = []
  for (const { name, call, decision } of cases) {
    const input = payload(world, 'new', 'PreToolUse', toolCall(...call))
    const minimal = (node) => () => time(node.path, [join(world.folder, 'hook.cjs')], input).wall
    const ours = (id) => async () => {
      const fields = toolCall(...call)
      const { wall, stdout } = time(world.binary, ['hook', 'claude'], payload(world, id, 'PreToolUse', fields))
      assert.equal(readReply(stdout).hookSpecificOutput?.permissionDecision, decision, name)
      if (!decision)
        await hook(world, env, id, 'PostToolUse', { ...fields, tool_response: { stdout: fields.tool_use_id } })
      return wall
    }
    const [fresh, long, ...baselines] = await alternate(rounds, [ours('new'), ours('long'), ...nodes.map(minimal)])
    figures.push({ name, baselines, fresh, long })
  }
  return figures
}

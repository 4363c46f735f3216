// The CPU of all the hooks that Claude Code runs for one tool call, beside cc-safety-net's one hook.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { ensure } from '../../scripts/lib/ensure.mjs'
import { root, run, tools } from '../../scripts/lib/project.mjs'
import { atRest, configure } from '../lib/cli.mjs'
import { duration, times } from '../lib/format.mjs'
import { attended, hook, payload, readReply, toolCall } from '../lib/hooks.mjs'
import { alternate, range, sum } from '../lib/sample.mjs'
import { installedNodes, stopwatch, withoutNodeVariables } from '../lib/stopwatch.mjs'
import { clearTask } from '../lib/tasks.mjs'

const rounds = 21
const target = 0.08
const peer = [join(tools, 'peer', 'node_modules', '.bin', 'cc-safety-net'), 'hook', '--coding-cli']

const source = (n) =>
  range(40)
    .map((i) => `export const part${i} = (sum) => sum + ${i === 20 ? `${n} // fee` : i}\n`)
    .join('')
const files = {
  'package.json': '{"scripts":{"test":"node --test"}}\n',
  ...Object.fromEntries(range(200).map((n) => [`src/area${n % 10}/part${n}.js`, source(0)])),
}
const file = 'src/area0/part0.js'

// Each kind gives its nth call and the result, and may change a file while it runs.
const kinds = (world) => ({
  'reading a file': (n) => ({
    call: ['Read', { file_path: join(world.workspace, `src/area${n % 10}/part${n}.js`) }],
    response: { type: 'text', file: { content: source(0) } },
  }),
  'a command that reads': (n) => ({
    call: ['Bash', { command: `git log --oneline -5 && grep -rn part${n} src | head -20` }],
    response: { stdout: source(n) },
  }),
  'an edit': (n) => ({
    call: [
      'Edit',
      { file_path: join(world.workspace, file), old_string: `${n} // fee`, new_string: `${n + 1} // fee` },
    ],
    act: () => world.write(file, source(n + 1)),
    response: { filePath: join(world.workspace, file) },
  }),
  'a test run': (n) => ({
    call: ['Bash', { command: 'npm test 2>&1 | tail -20' }],
    response: { stdout: `# tests ${n + 1}\n# pass ${n + 1}\n# fail 0\n` },
  }),
})

function installPeer() {
  const [manifest, folder] = [join(root, 'bench', 'peer', 'package.json'), join(tools, 'peer')]
  return ensure('peer', folder, [manifest], () => {
    cpSync(manifest, join(folder, 'package.json'))
    run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: folder })
  })
}

export async function cpu(t) {
  await installPeer()
  const world = await createWorld(t, { files })
  const env = attended(withoutNodeVariables(world.env))
  const git = (...args) => execFileSync('git', args, { cwd: world.workspace, env })
  git('init', '-q')
  git('add', '.')
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Start')
  await configure(world, env, {})
  await hook(world, env, 'cpu', 'UserPromptSubmit', { prompt: clearTask })

  const nodes = installedNodes(env)
  const time = stopwatch(world, env)
  const send = (command, args, event, fields) => time(command, args, payload(world, 'cpu', event, fields))
  const ours = (event, fields) => send(world.binary, ['hook', 'claude'], event, fields)
  const theirs = (node, fields) => send(node.path, peer, 'PreToolUse', fields)
  const decision = ({ stdout }) => readReply(stdout).hookSpecificOutput?.permissionDecision

  // Both guards are at work.
  world.write('src/area1/part1.js', "// The user's own work.\n")
  const reset = toolCall('Bash', { command: 'git reset --hard' })
  assert.equal(decision(ours('PreToolUse', reset)), 'ask')
  for (const node of nodes) assert.equal(decision(theirs(node, reset)), 'deny')

  function allHooks({ call, act, response }) {
    const fields = toolCall(...call)
    const before = ours('PreToolUse', fields)
    act?.()
    const after = ours('PostToolUse', { ...fields, tool_response: response })
    const batch = ours('PostToolBatch', { tool_calls: [{ ...fields, tool_response: JSON.stringify(response) }] })
    assert.deepEqual([before, after, batch].map(decision), [undefined, undefined, undefined])
    return sum([before, after, batch].map((one) => one.cpu))
  }
  const figures = []
  for (const [name, nth] of Object.entries(kinds(world))) {
    let n = 0
    const peers = nodes.map((node) => () => theirs(node, toolCall(...nth(n).call)).cpu)
    const [ms, ...baselines] = await alternate(rounds, [() => allHooks(nth(n++)), ...peers])
    figures.push({ name, ms, baselines })
  }
  await atRest(world, 'cpu')

  const span = (i) => {
    const ratios = figures.map(({ ms, baselines }) => ms / baselines[i])
    return `${Math.min(...ratios).toFixed(3)}× to ${Math.max(...ratios).toFixed(3)}× on Node ${nodes[i].version}`
  }
  const describe = ({ name, ms, baselines }) => {
    const ratios = baselines.map((base, i) => `${times(ms / base)} its ${duration(base)} on Node ${nodes[i].version}`)
    return `${name}: ${duration(ms)}, ${ratios.join(', ')}`
  }
  return {
    measured: nodes.map((_, i) => span(i)).join('; '),
    met: figures.every(({ ms, baselines }) => ms / Math.min(...baselines) <= target),
    notes: [
      `user and system time of Spotter's three hooks, in a repository of 200 files; medians of ${rounds}. Reviews are not in it`,
      ...figures.map(describe),
    ],
  }
}

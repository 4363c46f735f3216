// Gate hooks as whole processes, with no host around them, for benchmarks.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { vagueTask } from './tasks.mjs'
import { binary } from './user.mjs'

const change = { tool_use_id: 'call', tool_name: 'Bash', tool_input: { command: 'npm install && echo done > log' } }

/**
 * Prepares, in `folder`, a session whose strict gate is closed and that has seen
 * `events` tool calls. Returns two functions, each of which runs one process
 * that must deny a change: Spotter's hook, and a minimal one in Node.
 */
export function closedGate(folder, { host = 'claude', events = 0, program = binary } = {}) {
  const cwd = join(folder, 'project')
  mkdirSync(cwd, { recursive: true })
  const env = { HOME: folder, USERPROFILE: folder, SPOTTER_ATTENDED: '1' }
  const run = (command, args, hook_event_name, fields) => {
    const input = JSON.stringify({ session_id: 'session', cwd, hook_event_name, ...fields })
    return execFileSync(command, args, { cwd, env, input, encoding: 'utf8' })
  }
  const denies = (command, args) => () => assert.match(run(command, args, 'PreToolUse', change), /"deny"/)

  execFileSync(program, ['config', 'set', 'gateMode', 'strict'], { cwd, env })
  run(program, ['hook', host], 'UserPromptSubmit', { prompt: vagueTask })
  // One batch is the quickest way in, and each call in it is an event of its own.
  const tool_calls = Array.from({ length: events }, (_, n) => ({
    tool_use_id: `read-${n}`,
    tool_name: 'Read',
    tool_input: { file_path: `src/file-${n}.js` },
    tool_response: 'File does not exist.',
  }))
  if (events > 0) run(program, ['hook', 'claude'], 'PostToolBatch', { tool_calls })

  const state = join(folder, 'state.json')
  writeFileSync(state, '{"closed":true}')
  return {
    spotter: denies(program, ['hook', host]),
    node: denies(process.execPath, [join(import.meta.dirname, 'minimal-hook.cjs'), state]),
  }
}

// Plays Claude Code to `spotter hook` and `spotter mcp`, with the payloads that it sends.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { spotter } from './cli.mjs'
import { connect } from './rpc.mjs'

export const payload = (world, id, event, fields) =>
  JSON.stringify({
    session_id: id,
    cwd: world.workspace,
    permission_mode: 'default',
    hook_event_name: event,
    ...fields,
  })

export const toolCall = (tool_name, tool_input) => ({ tool_use_id: randomUUID(), tool_name, tool_input })

export const attended = (env) => ({ ...env, CLAUDE_CODE_SESSION_ATTENDED: '1' })

/** Reads a hook's reply. A hook that breaks still exits with 0, and says so to the user. */
export function readReply(printed) {
  const reply = JSON.parse(printed || '{}')
  const notices = (reply.systemMessage ?? '').replace(/^.* · .*$/m, '') // A receipt reports on the agent's work.
  assert.doesNotMatch(notices, /unwatched|failed|not reviewed/i, notices)
  return reply
}

export async function hook(world, env, id, event, fields) {
  return readReply(await spotter(world, ['hook', 'claude'], { env, input: payload(world, id, event, fields) }))
}

/** Starts the MCP server, for a user who takes each first option. */
export async function mcp(t, world, env) {
  const accept = ({ requestedSchema }) => ({
    action: 'accept',
    content: { q1: requestedSchema.properties.q1.oneOf[0].const },
  })
  const { rpc } = connect(t, world, 'mcp', { 'elicitation/create': accept }, env)
  const client = { capabilities: { elicitation: {} }, clientInfo: { name: 'bench', version: '1' } }
  await rpc.request('initialize', { protocolVersion: '2025-06-18', ...client })
  rpc.notify('notifications/initialized')

  /** Runs the hook that tells the server whose call is coming, and resolves to a function that makes the call. */
  return async (id, name, args) => {
    const call = toolCall(`mcp__spotter__${name}`, args)
    await hook(world, attended(env), id, 'PreToolUse', call)
    return async () => {
      const _meta = { 'claudecode/toolUseId': call.tool_use_id }
      const { isError, content } = await rpc.request('tools/call', { name, arguments: args, _meta })
      assert.ok(!isError, content[0].text)
      return JSON.parse(content[0].text)
    }
  }
}

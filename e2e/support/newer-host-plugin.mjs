// A dsh plugin that behaves as the source of newer hosts says they do. See newer-host.mjs.
import { execFile } from 'node:child_process'

export const name = 'newer-host'
export const inject = ['agents', 'commands', 'jobs', 'tools', 'userQuestions']

const harmless = ['present', 'cordis_inspect', 'list_subagent_models', 'list_mcp_resources', 'read_mcp_resource']

export function apply(ctx) {
  const tool = (name, execute, render = JSON.stringify) =>
    ctx.tools.register({
      name,
      description: name,
      parameters: { type: 'object' },
      output: { schema: { type: 'object' }, render: (_, value) => [{ type: 'text', text: render(value) }] },
      execute: async (args, { agent }) => execute(args, agent),
    })
  // Tests play the host's part through these.
  const command = (name, act) =>
    ctx.commands.register({
      name,
      description: name,
      handler: ({ agent, rawInput }) => void act(agent, ...rawInput.trim().split(' ')) ?? { kind: 'success' },
    })

  const places = new Map()
  const place = (session) => places.get(session) ?? { root: session.header.cwd, cwd: session.header.cwd }
  ctx.provide('workingDirectory', { get: (session) => place(session).cwd, rootOf: (session) => place(session).root })
  command('move', (agent, root, cwd) => places.set(agent.session, { root, cwd }))
  command('retry', (agent) => agent.session.append('agent/retry', {}))

  listJobsBySessionId(ctx)
  answerByListeners(ctx, command)
  tool(
    'bash',
    (args, agent) => runShell(ctx, args, agent, place(agent.session).cwd),
    ({ text }) => text,
  )
  tool('exit_plan_mode', () => ({ approved: false })) // The user closed the card.
  tool('apply_patch', () => ({ applied: true }))
  for (const name of [...harmless, 'enter_worktree']) tool(name, () => ({ ran: name }))
}

function listJobsBySessionId(ctx) {
  const registry = Object.getPrototypeOf(ctx.jobs)
  const { list } = registry
  registry.list = function (sessionId) {
    return list.call(this, ctx.agents.get(sessionId))
  }
}

function answerByListeners(ctx, command) {
  delete Object.getPrototypeOf(ctx.userQuestions).registerProvider
  let stopListening
  command('listen', (_, wanted) => {
    stopListening?.()
    stopListening = wanted === 'on' ? ctx.on('user-questions/request', (_, next) => next()) : undefined
  })
}

/** The call's description picks the shell: 'persistent', or 'slow' for one that reaches its time limit at once. */
async function runShell(ctx, { command, description }, agent, cwd) {
  const ended = new Promise((resolve) =>
    execFile('bash', ['-c', command], { cwd }, (error, output) => resolve({ exitCode: error?.code ?? 0, output })),
  )
  if (description === 'slow') {
    const done = ended.then(({ exitCode, output }) => ({
      status: 'completed',
      detail: `exit code: ${exitCode}`,
      output,
    }))
    const jobId = ctx.jobs.start({ kind: 'bash', label: command, owner: agent, run: () => ({ done, cancel() {} }) })
    const text = `[still running after 60000ms; moved to background job ${jobId}]\nThe command keeps running in the background.`
    return { kind: 'promoted', jobId, timeoutMs: 60_000, text }
  }
  const { exitCode, output } = await ended
  if (description === 'persistent') return { text: `${output}[Command finished with exit code ${exitCode}]` }
  return { kind: 'foreground', exitCode, text: exitCode ? `${output}[exit code: ${exitCode}]` : output }
}

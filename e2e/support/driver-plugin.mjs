// A dsh plugin that takes the headless runner's place, and does what driver.mjs asks over IPC.
import { randomUUID } from 'node:crypto'
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0'

export const name = 'driver'
export const inject = ['agents', 'agentDefaultModel', 'commands', 'sessions', 'userQuestions']

export function apply(ctx, config) {
  const rpc = new JSONRPCServerAndClient(
    new JSONRPCServer(),
    new JSONRPCClient((message) => void process.send(message)),
  )
  for (const [method, handler] of Object.entries(methods(ctx))) rpc.addMethod(method, handler)
  process.on('message', (message) => rpc.receiveAndSend(message))
  process.on('disconnect', () => process.exit(1))

  ctx.on('session/event', ({ id }, event) => {
    if (event.type !== 'assistant/chunk') rpc.notify('event', { id, event })
  })
  if (config.questions) ctx.userQuestions.registerProvider({ ask: (request) => ask(rpc, request) })
  if (config.approvals) {
    ctx.on('approval/request', async ({ toolName, reason }) =>
      (await rpc.request('approve', { toolName, reason })) ? 'allowed-once' : 'rejected',
    )
  }
  void ctx
    .get('loader')
    .await()
    .then(() => process.send('ready'))
}

// Fails in the ways that the web app's card does.
function ask(rpc, { questions, signal }) {
  return new Promise((resolve, reject) => {
    const fail = (code) => reject(Object.assign(new Error(code), { code }))
    signal?.addEventListener('abort', () => fail('ASK_ABORTED'))
    rpc
      .request('ask', { questions })
      .then((answers) => (answers === 'dismiss' ? fail('ASK_CANCELLED') : resolve({ answers })), reject)
  })
}

function methods(ctx) {
  const agent = (id) => ctx.agents.get(id)
  return {
    async open({ resume }) {
      const { provider, model } = ctx.agentDefaultModel.currentSelection()
      const agentOptions = { provider, model }
      const opened = await (resume
        ? ctx.agents.resume({ resumeSessionId: resume, agentOptions })
        : ctx.agents.create({ sessionId: `session-${randomUUID()}`, meta: { cwd: process.cwd() }, agentOptions }))
      return opened.agent.id
    },
    async fork({ id, namesParent }) {
      const { session, options } = agent(id)
      const seed = session.events.slice()
      const meta = { cwd: process.cwd(), seedLength: seed.length, ...(namesParent && { parentSession: id }) }
      const forked = await ctx.agents.create({
        sessionId: `session-${randomUUID()}`,
        seed,
        meta,
        agentOptions: options,
      })
      return forked.agent.id
    },
    post: ({ id, text, from = 'user' }) =>
      agent(id).followup({
        id: randomUUID(),
        role: 'user',
        content: [{ type: 'text', text }],
        source: typeof from === 'string' ? { kind: from } : from,
      }),
    async idle({ id }) {
      await agent(id).whenIdle()
      await ctx.sessions.flush(agent(id).session)
    },
    cancel: ({ id }) => agent(id).cancel({ kind: 'user' }, { keepInbox: true }),
    command: async ({ id, line }) =>
      (await ctx.commands.execute(agent(id), line, [], new AbortController().signal))?.result,
    selectModel({ id, model }) {
      agent(id).ctx.on('agent/request', async (_, next) => ({ ...(await next()), model }))
    },
  }
}

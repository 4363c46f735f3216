// Routes the host's events to the watch of the session that they belong to.
import { type Agent, type Context, isRoot } from './host.ts'
import type { Watches } from './watches.ts'

export function listen(ctx: Context, watches: Watches, offerTools: () => void): void {
  const own = (agent?: Agent) => (agent && isRoot(agent) ? watches.of(agent) : undefined)

  // A throw would fail the host's turn, and an unhandled rejection would end its process.
  async function safely<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await action()
    } catch (error) {
      ctx.logger.warn(error)
    }
  }

  ctx.on('agent/created', ({ agent }) => void safely(() => watches.adopt(agent)))
  ctx.on('agent/disposed', ({ agent }) => void safely(() => watches.forget(agent)))
  ctx.on('agent/error', ({ agent }) => void safely(() => own(agent)?.halt()))
  ctx.on('agent/status', ({ agent, status }) => void safely(() => (status === 'idle' ? own(agent)?.idle() : undefined)))
  ctx.on('agent/turn-stopping', ({ agent, signal }) => safely(() => own(agent)?.stop(signal)))
  ctx.on('tools/result', (exec, result) => void safely(() => watches.of(exec.agent)?.afterTool(exec, result)))

  ctx.on('session/event', ({ id }, event) => {
    if (event.type !== 'assistant/chunk') void safely(() => own(ctx.agents.get(id))?.observe(event))
  })

  ctx.on('agent/inbox/inserted', ({ agent }) => {
    void safely(() => own(agent)?.release())
    void safely(offerTools) // An override that the host skips changes without reloading a row.
  })

  ctx.on('agent/pre-step', async ({ agent, step, signal }, next) => {
    const decision = await next()
    // A turn that opens with no message ends at once. A note must not turn that into a model request.
    if (decision.kind !== 'enter' || (step === 1 && decision.messages.length === 0)) return decision
    const added = await safely(() => own(agent)?.step(decision.messages, signal))
    return added?.length ? { ...decision, messages: [...decision.messages, ...added] } : decision
  })

  ctx.on('tools/pre-execute', async (exec, next) => {
    const decision = await safely(() => watches.of(exec.agent)?.beforeTool(exec))
    if (decision?.kind === 'deny') return decision
    const others = await next() // Our question must not stand in for another plugin's refusal.
    return others.kind === 'allow' ? (decision ?? others) : others
  })
}

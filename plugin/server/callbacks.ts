// What the engine asks of the host.
import type { Callbacks } from './child.ts'
import type { Context } from './host.ts'
import { catalog, complete, type ModelRequest, toolResultShape } from './models.ts'
import type { Phrase } from './text.ts'
import type { Watches } from './watches.ts'

export function callbacks(ctx: Context, watches: Watches): Callbacks {
  const running = new Map<string, AbortController>()

  /** Makes a callback that ends when the engine sends `abort` with its token, or is gone. */
  const abortable =
    <P>(callback: (params: P, signal: AbortSignal) => Promise<unknown>) =>
    async ({ token, params }: { token: string; params: P }, engineEnded: AbortSignal) => {
      const controller = new AbortController()
      const abort = () => controller.abort()
      running.set(token, controller)
      engineEnded.addEventListener('abort', abort)
      try {
        return await callback(params, controller.signal)
      } finally {
        running.delete(token)
        engineEnded.removeEventListener('abort', abort)
      }
    }

  return {
    abort: ({ token }: { token: string }) => running.get(token)?.abort(),
    nudge: ({ id }: { id: string }) => watches.byId(id)?.nudge(),
    fault: ({ id, fault }: { id: string; fault: Phrase }) => watches.byId(id)?.line.fault(fault),
    catalog: abortable(() => catalog(ctx.llm)),

    complete: abortable(async (request: ModelRequest, signal) => {
      const reshape = await toolResultShape(ctx.agents.list()[0]?.session.header.version)
      return complete(ctx.llm, request, reshape, signal)
    }),

    ask: abortable(async ({ id, questions }: { id: string; questions: object[] }, signal) => {
      const watch = watches.byId(id)
      const service = ctx.get('userQuestions')
      if (!watch || !service) return { code: 'NO_PROVIDER' }
      try {
        watch.facts.cardsUnanswered = false
        return await watch.line.awaitCard(service.ask({ agent: watch.agent, questions, signal }))
      } catch (error) {
        const code = String((error as NodeJS.ErrnoException).code ?? 'UNKNOWN')
        watch.facts.cardsUnanswered = code === 'NO_PROVIDER'
        return { code }
      }
    }),
  }
}

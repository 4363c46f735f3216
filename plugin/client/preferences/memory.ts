import { useRef } from 'react'
import { useServices } from '../context.tsx'
import type { Notice, Watched } from '../watched.ts'
import type { MemoryView, MutateOutcome, Mutation } from '../wire.gen.ts'
import { words } from './words.ts'

/** One memory file, and the ways to change it. Each resolves once `view` shows the result. */
export interface Memory {
  workspaceId: string
  view: MemoryView
  /** For an editor, which shows the outcome itself. */
  mutate(mutation: Mutation): Promise<MutateOutcome>
  /** For a list, whose notice says how far the batch came. */
  run(mutations: Mutation[]): Promise<MutateOutcome>
}

export function useMemory(workspaceId: string, view: MemoryView, act: Watched<MemoryView>['act']): Memory {
  const { api } = useServices()
  const last = useRef<Promise<unknown>>(Promise.resolve())

  // Each waits for the one before, so that quick clicks take effect in their order.
  function send(mutations: Mutation[]): Promise<MutateOutcome> {
    const outcome = last.current.then(async () => {
      const { value, fault } = await api('mutate', { workspaceId, mutations })
      return value ?? { done: 0, refusal: { conflict: false, cause: fault } }
    })
    last.current = outcome
    return outcome
  }

  return {
    workspaceId,
    view,
    mutate: (mutation) =>
      act(
        () => send([mutation]),
        () => undefined,
      ),
    run: (mutations) =>
      act(
        () => send(mutations),
        (outcome) => report(outcome, mutations.length),
      ),
  }
}

/** One change that worked shows in the list itself. */
function report({ done, refusal }: MutateOutcome, asked: number): Notice | undefined {
  if (refusal) return { tone: refusal.conflict ? 'warn' : 'bad', text: words.stopped(done, asked, refusal.cause) }
  return asked > 1 ? { tone: 'good', text: words.done(done, asked) } : undefined
}

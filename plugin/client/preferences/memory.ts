import { useRef, useState } from 'react'
import { useServices } from '../context.tsx'
import type { Listing, Mutation, Refusal } from '../wire.gen.ts'

export interface Outcome {
  done: number
  refusal?: Refusal
}

export type Mutate = (mutations: Mutation[]) => Promise<Outcome>

/** One memory file, as of the engine's latest answer. */
export function useMemory(workspaceId: string, loaded: Listing): [Listing, Mutate] {
  const { api } = useServices()
  const [listing, setListing] = useState(loaded)
  const revision = useRef(loaded.revision)
  const last = useRef<Promise<unknown>>(Promise.resolve())

  async function send(mutations: Mutation[]): Promise<Outcome> {
    const { value, fault } = await api('mutate', { workspaceId, revision: revision.current, mutations })
    if (fault) return { done: 0, refusal: { conflict: false, cause: fault } }
    revision.current = value.listing.revision
    setListing(value.listing)
    return value
  }

  // Each waits for the revision of the one before, so quick clicks do not conflict with each other.
  function mutate(mutations: Mutation[]) {
    const outcome = last.current.then(() => send(mutations))
    last.current = outcome
    return outcome
  }

  return [listing, mutate]
}

import { useCallback, useSyncExternalStore } from 'react'
import { useServices } from '../context.tsx'
import type { Tone } from '../controls.tsx'
import type { Activity, Severity } from '../wire.gen.ts'

export interface SessionProps {
  sessionId: string
}

export const tones: Record<Activity | Severity, Tone> = {
  off: 'neutral',
  watching: 'good',
  recording: 'good',
  reviewing: 'info',
  unreviewed: 'warn',
  nit: 'neutral',
  concern: 'warn',
  blocker: 'bad',
}

/** A session as the engine last described it, and what the user can do to it. */
export function useSession(sessionId: string) {
  const { api, poller } = useServices()
  const subscribe = useCallback((listener: () => void) => poller.subscribe(sessionId, listener), [poller, sessionId])
  return {
    ...useSyncExternalStore(subscribe, () => poller.snapshot(sessionId)),
    refresh: poller.refresh,
    dismiss: (id: string) => poller.settle(sessionId, api('dismiss', { sessionId, id })),
    review: () => poller.settle(sessionId, api('review', { sessionId })),
    turn: (on: boolean) => poller.settle(sessionId, api('switch', { sessionId, on })),
    forgetRefusal: () => poller.setRefusal(sessionId),
  }
}

import { useCallback, useSyncExternalStore } from 'react'
import { useServices } from '../context.tsx'
import type { Tone } from '../controls.tsx'
import type { Activity, Severity, State } from '../wire.gen.ts'

export interface SessionProps {
  sessionId: string
}

export const tones: Record<Activity | Severity | Exclude<State, 'open'>, Tone> = {
  off: 'neutral',
  watching: 'good',
  recording: 'good',
  reviewing: 'info',
  unreviewed: 'warn',
  nit: 'neutral',
  concern: 'warn',
  blocker: 'bad',
  changed: 'warn',
  fixed: 'good',
  stale: 'neutral',
  dismissed: 'neutral',
}

export const tabLabel = 'Spotter'

/** The host has no call for this, so its own button is pressed. It has none in a new session, or once it is unpinned. */
function openTab(): boolean {
  const tab = [...document.querySelectorAll<HTMLElement>('[role=tab]')].find((tab) => tab.textContent === tabLabel)
  tab?.click()
  return tab !== undefined
}

/** Each resolves to whether it was done. */
export interface FindingActions {
  dismiss(id: string, reason?: string): Promise<boolean>
  reopen(id: string): Promise<boolean>
}

/** A session as the engine last described it, and what the user can do to it. */
export function useSession(sessionId: string) {
  const { api, poller } = useServices()
  const subscribe = useCallback((listener: () => void) => poller.subscribe(sessionId, listener), [poller, sessionId])
  const actions: FindingActions = {
    dismiss: (id, reason) => poller.settle(sessionId, api('dismiss', { sessionId, id, reason })),
    reopen: (id) => poller.settle(sessionId, api('reopen', { sessionId, id })),
  }
  return {
    ...useSyncExternalStore(subscribe, () => poller.snapshot(sessionId)),
    refresh: poller.refresh,
    actions,
    review: () => poller.settle(sessionId, api('review', { sessionId })),
    turn: (on: boolean) => poller.settle(sessionId, api('switch', { sessionId, on })),
    showDetails: () => poller.setDocked(sessionId, !openTab()),
    undock: () => poller.setDocked(sessionId, false),
    forgetRefusal: () => poller.setRefusal(sessionId),
  }
}

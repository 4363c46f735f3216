import type { Api, Result } from '../api.ts'
import type { Phrase } from '../settings.gen.ts'
import type { Finding, Overview, Versions } from '../wire.gen.ts'

const intervalMs = 1000

/** What the page knows of one session. It is replaced only when something has changed. */
export interface Snapshot {
  overview?: Overview
  findings: Finding[]
  absent?: boolean
  /** Why the last poll failed. */
  fault?: Phrase
  /** Why the user's last action was refused. It ends when the session changes, since it may then be untrue. */
  refusal?: Phrase
  /** Whether the dock stands in for a tab that the host does not show. */
  docked?: boolean
}

interface Feed {
  snapshot: Snapshot
  known: Versions
  listeners: Set<() => void>
}

const nothingYet: Snapshot = { findings: [] }

/**
 * Polls for the sessions on screen, one short call at a time. The channel has no
 * push, and calls that stayed open would take the connections that the host needs.
 */
export class Poller {
  readonly #api: Api
  readonly #feeds = new Map<string, Feed>()
  #timer: number | undefined
  #rounds: Promise<void> = Promise.resolve()

  constructor(api: Api) {
    this.#api = api
  }

  snapshot(sessionId: string): Snapshot {
    return this.#feeds.get(sessionId)?.snapshot ?? nothingYet
  }

  subscribe(sessionId: string, listener: () => void): () => void {
    for (const [id, { listeners }] of this.#feeds) if (id !== sessionId && listeners.size === 0) this.#feeds.delete(id)
    const feed = this.#feeds.get(sessionId) ?? {
      snapshot: nothingYet,
      known: { overview: '', findings: '' },
      listeners: new Set(),
    }
    this.#feeds.set(sessionId, feed)
    if (feed.listeners.add(listener).size === 1) void this.refresh()
    return () => feed.listeners.delete(listener)
  }

  /** Polls now, or as soon as the poll under way has ended. */
  readonly refresh = (): Promise<void> => {
    this.#rounds = this.#rounds.then(() => this.#round())
    return this.#rounds
  }

  /** Shows what came of something that the user did in a session, and resolves to whether it was done. */
  async settle(sessionId: string, action: Promise<Result<unknown>>): Promise<boolean> {
    const { fault } = await action
    await this.refresh()
    this.setRefusal(sessionId, fault)
    return !fault
  }

  setRefusal(sessionId: string, refusal?: Phrase): void {
    const feed = this.#feeds.get(sessionId)
    if (feed) publish(feed, { refusal })
  }

  setDocked(sessionId: string, docked: boolean): void {
    const feed = this.#feeds.get(sessionId)
    if (feed) publish(feed, { docked })
  }

  async #round(): Promise<void> {
    clearTimeout(this.#timer)
    const watched = [...this.#feeds].filter(([, feed]) => feed.listeners.size > 0)
    if (watched.length === 0) return
    if (document.hidden) return document.addEventListener('visibilitychange', this.refresh, { once: true })
    for (const [sessionId, feed] of watched) await this.#poll(sessionId, feed)
    this.#timer = window.setTimeout(this.refresh, intervalMs)
  }

  async #poll(sessionId: string, feed: Feed): Promise<void> {
    const { value, fault } = await this.#api('poll', { sessionId, known: feed.known })
    if (fault) return publish(feed, { fault })
    const { versions, absent, ...changed } = value
    const reachChanged = feed.snapshot.fault || feed.snapshot.absent !== absent
    feed.known = versions
    if (changed.overview || changed.findings || reachChanged) {
      publish(feed, { ...changed, absent, fault: undefined, refusal: undefined })
    }
  }
}

function publish(feed: Feed, changes: Partial<Snapshot>): void {
  feed.snapshot = { ...feed.snapshot, ...changes }
  for (const listener of feed.listeners) listener()
}

// Data that an open view keeps up to date, and what the view says about the user's last action on it.
import { useEffect, useMemo, useSyncExternalStore } from 'react'
import type { Api } from './api.ts'
import { useServices } from './context.tsx'
import type { Tone } from './controls.tsx'
import type { Phrase } from './settings.gen.ts'
import type { WatchedEndpoints } from './wire.gen.ts'

export interface Notice {
  tone: Tone
  text: Phrase
}

interface State<T> {
  value?: T
  /** Why the last request failed. The value is then the last one known. */
  fault?: Phrase
  /** It ends with the next action, or when the value changes, since it may then be untrue. */
  notice?: Notice
}

class Watcher<T> {
  readonly #ask: (known: string) => ReturnType<Api>
  readonly #listeners = new Set<() => void>()
  #state: State<T> = {}
  #known = ''
  #requests = Promise.resolve()

  constructor(ask: (known: string) => ReturnType<Api>) {
    this.#ask = ask
  }

  readonly snapshot = () => this.#state

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Requests take turns, so that a slow answer never replaces a newer one. */
  readonly refresh = (): Promise<void> => {
    this.#requests = this.#requests.then(() => this.#request())
    return this.#requests
  }

  /** Resolves once the value shows what the action did. */
  readonly act = async <Outcome>(
    action: () => Promise<Outcome>,
    describe: (outcome: Outcome) => Notice | undefined,
  ) => {
    this.endNotice()
    const outcome = await action()
    await this.refresh()
    this.#publish({ notice: describe(outcome) })
    return outcome
  }

  readonly endNotice = () => this.#publish({ notice: undefined })

  async #request(): Promise<void> {
    const answer = await this.#ask(this.#known)
    if (answer.fault) return this.#publish({ fault: answer.fault })
    const { version, value } = answer.value as { version: string; value?: T }
    this.#known = version
    if (value) this.#publish({ value, fault: undefined, notice: undefined })
    else if (this.#state.fault) this.#publish({ fault: undefined })
  }

  #publish(changes: State<T>): void {
    this.#state = { ...this.#state, ...changes }
    for (const listener of this.#listeners) listener()
  }
}

export type Watched<T> = State<T> & Pick<Watcher<T>, 'refresh' | 'act' | 'endNotice'>

/** Asks the engine, and again for as long as the view is on screen. */
export function useWatched<Name extends keyof WatchedEndpoints>(
  endpoint: Name,
  input: WatchedEndpoints[Name]['input'],
  intervalMs = 2000,
): Watched<WatchedEndpoints[Name]['output']> {
  const { api } = useServices()
  const request = JSON.stringify(input)
  const watcher = useMemo(
    () =>
      new Watcher<WatchedEndpoints[Name]['output']>((known) =>
        api(endpoint as never, { ...JSON.parse(request), known } as never),
      ),
    [api, endpoint, request],
  )
  useEffect(() => {
    let timer: number | undefined
    let open = true
    async function round() {
      if (!document.hidden) await watcher.refresh()
      if (open) timer = window.setTimeout(round, document.hidden ? 1000 : intervalMs)
    }
    void round()
    return () => {
      open = false
      clearTimeout(timer)
    }
  }, [watcher, intervalMs])
  const { refresh, act, endNotice } = watcher
  return { ...useSyncExternalStore(watcher.subscribe, watcher.snapshot), refresh, act, endNotice }
}

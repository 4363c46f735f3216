import { randomUUID } from 'node:crypto'
import type { Facts } from './facts.ts'
import type { Agent } from './host.ts'
import { engineDown, type Lang, type Phrase } from './text.ts'

/** The engine's answer to any call. With a `fault`, `value` may be missing. */
export interface Reply<T> {
  value?: T
  fault?: Phrase
  notices?: string[]
  held?: boolean
  lang?: Lang
  clarifying?: boolean
}

/** What a line needs from the rest of the plugin. */
export interface Exchange {
  request<T>(method: string, params: object): Promise<Reply<T>>
  cancel(token: string): void
  show(notice: string): void
}

interface CallOptions {
  caller?: Agent
  /** Gives the call up. */
  signal?: AbortSignal
  /** Asks the engine to answer now, with what it has. */
  hurry?: AbortSignal
  patienceMs?: number
}

const usualPatienceMs = 20_000
const failuresKept = 20
const down = 'engine down'

/** One session's line to the engine. It keeps calls in order, never rejects, and tells the user what went wrong. */
export class Line {
  /** The engine's latest failures, for the web page. The engine itself keeps its other notices. */
  readonly failures: { time: Date; text: Phrase }[] = []
  /** Whether a gate was closed when the engine last answered. */
  held = false
  lang: Lang = 'en'
  readonly #exchange: Exchange
  readonly #facts: Facts
  readonly #told = new Set<string>()
  #reported: Promise<Reply<unknown>> = Promise.resolve({})
  /** When the engine first failed this session, until it has been told. */
  #downSince: Date | undefined
  #openCards = 0
  #cardClosedAt = Number.NEGATIVE_INFINITY

  constructor(exchange: Exchange, facts: Facts) {
    this.#exchange = exchange
    this.#facts = facts
  }

  /** Resolves, to the last one's reply, when the engine has had every report so far. */
  get flushed(): Promise<Reply<unknown>> {
    return this.#reported
  }

  /** Tells the engine what happened, without waiting. Later calls wait for it. */
  report(method: string, params: object = {}, caller?: Agent): void {
    this.#reported = this.call(method, params, { caller })
  }

  /** Calls the engine after all earlier reports. A call may take long, so later ones do not wait for it. */
  async call<T>(method: string, params: object = {}, options: CallOptions = {}): Promise<Reply<T>> {
    const { caller, signal, hurry, patienceMs = usualPatienceMs } = options
    const token = randomUUID()
    const cancel = () => this.#exchange.cancel(token)
    const abandoned = Promise.withResolvers<Reply<T>>()
    const abandon = (reply: Reply<T>) => {
      cancel()
      abandoned.resolve(reply)
    }
    const timer = setTimeout(() => {
      if (this.#openCards > 0 || performance.now() - this.#cardClosedAt < patienceMs) timer.refresh()
      else abandon(this.failed(`no answer in ${patienceMs / 1000} s`))
    }, patienceMs).unref()
    const listeners = [whenAborted(hurry, cancel), whenAborted(signal, () => abandon({}))]
    const reply = await Promise.race([this.#send<T>(method, { ...params, token }, caller), abandoned.promise])
    clearTimeout(timer)
    for (const remove of listeners) remove()
    return reply
  }

  /** Waits for the user's answer to a card. That time does not count against the engine. */
  async awaitCard<T>(answer: Promise<T>): Promise<T> {
    this.#openCards++
    try {
      return await answer
    } finally {
      this.#openCards--
      this.#cardClosedAt = performance.now()
    }
  }

  /** Tells the user of a failure that the engine reports, unless they know. */
  fault(fault: Phrase): void {
    this.#tellOnce(fault.en, fault)
  }

  /** Tells the user that the engine is down, unless they know. */
  failed(cause: string): { fault: Phrase } {
    const fault = engineDown(cause)
    this.#downSince ??= new Date()
    this.#tellOnce(down, fault)
    return { fault }
  }

  async #send<T>(method: string, params: object, caller?: Agent): Promise<Reply<T>> {
    try {
      const facts = { session: this.#facts.info(caller), jobs: this.#facts.jobs() }
      await this.#reported
      const downSince = this.#downSince
      const reply = await this.#exchange.request<T>(method, { ...params, ...facts, lang: this.lang, downSince })
      if (this.#downSince === downSince) this.#downSince = undefined
      this.held = reply.held ?? this.held
      this.lang = reply.lang ?? this.lang
      for (const notice of reply.notices ?? []) this.#exchange.show(notice)
      if (reply.fault) this.fault(reply.fault)
      else if (method === 'prompt' && reply.value) this.#told.delete(down) // The user wrote: a failure is news again.
      return reply
    } catch (error) {
      return this.failed((error as Error).message)
    }
  }

  #tellOnce(subject: string, phrase: Phrase): void {
    if (this.#told.has(subject)) return
    this.#told.add(subject)
    if (this.failures.push({ time: new Date(), text: phrase }) > failuresKept) this.failures.shift()
    this.#exchange.show(phrase[this.lang])
  }
}

/** Runs `action` when the signal aborts, or now if it has. Returns what stops listening. */
function whenAborted(signal: AbortSignal | undefined, action: () => void): () => void {
  if (signal?.aborted) action()
  else signal?.addEventListener('abort', action)
  return () => signal?.removeEventListener('abort', action)
}

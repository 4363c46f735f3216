import { setTimeout as sleep } from 'node:timers/promises'
import { findBinary } from './binary.ts'
import { callbacks } from './callbacks.ts'
import { Engine, type Greeting } from './engine.ts'
import { ignoredVariables, spotterHome, userEnvironment } from './environment.ts'
import type { Context } from './host.ts'
import type { Exchange, Reply } from './line.ts'
import { listen } from './listen.ts'
import type { Rows } from './rows.ts'
import { recordStart } from './starts.ts'
import { engineDown, print, variablesIgnored } from './text.ts'
import { registerCommand, registerTools } from './tools.ts'
import { Watches } from './watches.ts'

declare const SPOTTER_VERSION: string

/** The running plugin: one engine, and a watch for each root session. */
export class Spotter implements Exchange {
  readonly watches: Watches
  readonly #ctx: Context
  readonly #rows: Rows
  readonly #engine: Engine
  /** Whether clarification was on when the engine last answered. */
  #clarifying = false
  /** What the terminal has been told of an engine that would not start. */
  #startFailure: string | undefined
  #stopped = false
  #greeting: Greeting | undefined
  #withdrawTools: (() => void) | undefined

  constructor(ctx: Context, rows: Rows) {
    this.#ctx = ctx
    this.#rows = rows
    const env = userEnvironment(ctx)
    const ignored = ignoredVariables(env)
    if (ignored.length > 0) print(variablesIgnored(ignored))
    this.watches = new Watches(ctx, this, spotterHome(env))
    this.#engine = new Engine({
      version: SPOTTER_VERSION,
      command: () => ({ path: findBinary(env), args: ['serve'], env }),
      callbacks: callbacks(ctx, this.watches),
      log: (message) => ctx.logger.warn(message),
      onStart: (greeting) => this.#started(greeting),
      onDeath: (cause) => {
        for (const { line } of this.watches.active) line.failed(cause)
      },
    })
    ctx.effect(() => () => this.#stop())
    ctx.inject(['commands'], (withCommands) => registerCommand(withCommands, this.watches))
    listen(ctx, this.watches, () => this.#offerTools())
    for (const agent of ctx.agents.list()) this.watches.of(agent)
  }

  /** Calls an engine method that concerns no session. Rejects while the engine is down. */
  async request<T>(method: string, params: object = {}): Promise<Reply<T>> {
    const reply = await this.#engine.request<Reply<T>>(method, { ...params, rows: this.#rows.read(this.#ctx) })
    this.#clarifying = reply.clarifying ?? this.#clarifying
    return reply
  }

  cancel(token: string): void {
    this.#engine.notify('cancel', { token })
  }

  show(notice: string): void {
    if (this.#stopped) return // The host's own exit is no failure of the engine.
    if (this.#ctx.get('webServer'))
      this.#ctx.logger.warn(notice) // The page fetches it for itself.
    else if (notice !== this.#startFailure) print(notice)
  }

  /** Catches up with a row that has started or changed. */
  async refresh(): Promise<void> {
    try {
      await this.request('refresh')
    } catch (error) {
      this.#didNotStart((error as Error).message)
    }
    this.#offerTools()
  }

  /** The agent has the interview's tools for as long as their row is on. */
  #offerTools(): void {
    if (this.#rows.read(this.#ctx).clarify.disabled) {
      this.#withdrawTools?.()
      this.#withdrawTools = undefined
    } else if (this.#greeting) {
      this.#withdrawTools ??= registerTools(this.#ctx, this.watches, this.#greeting, () => this.#clarifying)
    }
  }

  #started(greeting: Greeting): void {
    this.#greeting = greeting
    this.#startFailure = undefined
    recordStart(this.#ctx)
    for (const { line } of this.watches.active) line.report('work') // Whatever the last engine left undone.
  }

  #didNotStart(cause: string): void {
    if (this.#startFailure || this.#stopped) return // Every row meets the same failure.
    this.#startFailure = engineDown(cause).en
    print(this.#startFailure)
    recordStart(this.#ctx, cause)
  }

  async #stop(): Promise<void> {
    const reports = this.watches.all.map(({ line }) => line.flushed)
    await Promise.race([Promise.all(reports), sleep(1000, undefined, { ref: false })])
    this.#stopped = true
    await this.#engine.stop()
  }
}

import { setTimeout as sleep } from 'node:timers/promises'
import { findBinary } from './binary.ts'
import { callbacks } from './callbacks.ts'
import { Engine, type Greeting } from './engine.ts'
import { type Agent, type Context, isRoot } from './host.ts'
import type { Exchange, Reply } from './line.ts'
import { listen } from './listen.ts'
import type { Rows } from './rows.ts'
import { registerCommand, registerTools } from './tools.ts'
import { Watch } from './watch.ts'

declare const SPOTTER_VERSION: string

/** The running plugin: one engine, and a watch for each root session. */
export class Spotter implements Exchange {
  /** Whether clarification was on when the engine last answered. */
  clarifying = false
  readonly #ctx: Context
  readonly #rows: Rows
  readonly #engine: Engine
  readonly #watches = new Map<Agent, Watch>()
  readonly #descendants = new WeakMap<Agent, Watch>()
  #stopped = false
  #greeting: Greeting | undefined
  #withdrawTools: (() => void) | undefined

  constructor(ctx: Context, rows: Rows) {
    this.#ctx = ctx
    this.#rows = rows
    this.#engine = new Engine({
      version: SPOTTER_VERSION,
      command: () => [findBinary(), ['serve']],
      callbacks: callbacks(ctx, this),
      log: (message) => ctx.logger.warn(message),
      onStart: (greeting) => this.#started(greeting),
      onDeath: (cause) => {
        for (const { line } of this.#active()) line.failed(cause)
      },
    })
    ctx.effect(() => () => this.#stop())
    ctx.inject(['commands'], (withCommands) => registerCommand(withCommands, this))
    listen(ctx, this)
    for (const agent of ctx.agents.list()) this.watch(agent)
  }

  /** Returns the watch of an agent's session, which for a subagent is its root's. */
  watch(agent: Agent | undefined): Watch | undefined {
    if (!agent) return undefined
    const known = this.#watches.get(agent) ?? this.#descendants.get(agent)
    if (known) return known
    if (!isRoot(agent)) {
      const inherited = this.watch(this.#ctx.agents.get(agent.session.header.parentSession ?? ''))
      if (inherited) this.#descendants.set(agent, inherited) // It may outlive the agents in between.
      return inherited
    }
    const watch = new Watch(this.#ctx, this, agent)
    if (this.#ctx.agents.get(agent.id) === agent) this.#watches.set(agent, watch) // Never keep a disposed agent.
    return watch
  }

  adopt(agent: Agent): void {
    const watch = this.watch(agent)
    if (isRoot(agent) && agent.session.requestHeader()) watch?.line.report('resume')
  }

  forget(agent: Agent): void {
    const watch = this.#watches.get(agent)
    if (watch?.active) watch.line.report('close')
    void watch?.line.flushed.then(() => this.#watches.delete(agent))
  }

  /** Calls an engine method that concerns no session. Rejects while the engine is down. */
  async request<T>(method: string, params: object = {}): Promise<Reply<T>> {
    const reply = await this.#engine.request<Reply<T>>(method, { ...params, rows: this.#rows.read(this.#ctx) })
    this.clarifying = reply.clarifying ?? this.clarifying
    return reply
  }

  cancel(token: string): void {
    this.#engine.notify('cancel', { token })
  }

  show(notice: string): void {
    if (this.#stopped) return // The host's own exit is no failure of the engine.
    if (this.#ctx.get('webServer'))
      this.#ctx.logger.warn(notice) // The page fetches it for itself.
    else process.stderr.write(`spotter: ${notice}\n`)
  }

  /** Catches up with a row that has started or changed. */
  async refresh(): Promise<void> {
    await this.request('refresh')
    this.offerTools()
  }

  /** The agent has the interview's tools for as long as their row is on. */
  offerTools(): void {
    if (this.#rows.read(this.#ctx).clarify.disabled) {
      this.#withdrawTools?.()
      this.#withdrawTools = undefined
    } else if (this.#greeting) {
      this.#withdrawTools ??= registerTools(this.#ctx, this, this.#greeting)
    }
  }

  #active(): Watch[] {
    return [...this.#watches.values()].filter((watch) => watch.active)
  }

  #started(greeting: Greeting): void {
    this.#greeting = greeting
    for (const { line } of this.#active()) line.report('work') // Whatever the last engine left undone.
  }

  async #stop(): Promise<void> {
    const reports = [...this.#watches.values()].map(({ line }) => line.flushed)
    await Promise.race([Promise.all(reports), sleep(1000, undefined, { ref: false })])
    this.#stopped = true
    await this.#engine.stop()
  }
}

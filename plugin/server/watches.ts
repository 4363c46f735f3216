import { type Agent, type Context, isRoot } from './host.ts'
import type { Exchange } from './line.ts'
import { Watch } from './watch.ts'

/** The watch of each root session that the host has open. */
export class Watches {
  readonly #ctx: Context
  readonly #exchange: Exchange
  readonly #home: string
  readonly #roots = new Map<Agent, Watch>()
  readonly #descendants = new WeakMap<Agent, Watch>()

  constructor(ctx: Context, exchange: Exchange, home: string) {
    this.#ctx = ctx
    this.#exchange = exchange
    this.#home = home
  }

  get all(): Watch[] {
    return [...this.#roots.values()]
  }

  get active(): Watch[] {
    return this.all.filter((watch) => watch.active)
  }

  /** Returns the watch of an agent's session, which for a subagent is its root's. */
  of(agent: Agent | undefined): Watch | undefined {
    if (!agent) return undefined
    const known = this.#roots.get(agent) ?? this.#descendants.get(agent)
    if (known) return known
    if (!isRoot(agent)) {
      const inherited = this.byId(agent.session.header.parentSession ?? '')
      if (inherited) this.#descendants.set(agent, inherited) // It may outlive the agents in between.
      return inherited
    }
    const watch = new Watch(this.#ctx, this.#exchange, agent, this.#home)
    if (this.#ctx.agents.get(agent.id) === agent) this.#roots.set(agent, watch) // Never keep a disposed agent.
    return watch
  }

  byId(sessionId: string): Watch | undefined {
    return this.of(this.#ctx.agents.get(sessionId))
  }

  adopt(agent: Agent): void {
    const watch = this.of(agent)
    if (isRoot(agent) && agent.session.requestHeader()) watch?.resume()
  }

  forget(agent: Agent): void {
    const watch = this.#roots.get(agent)
    if (watch?.active) watch.line.report('close')
    void watch?.line.flushed.then(() => this.#roots.delete(agent))
  }
}

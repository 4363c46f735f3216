import { Facts } from './facts.ts'
import { wasHeld } from './held.ts'
import {
  type Agent,
  type Context,
  type Execution,
  eventsOf,
  type Message,
  type SessionEvent,
  type ToolDecision,
  type ToolResult,
} from './host.ts'
import { type Exchange, Line } from './line.ts'
import { stillHeld } from './text.ts'

/** The engine holds the end of a turn for 120 s at most. */
const holdPatienceMs = 130_000

/** What a closed gate lets through while no engine can classify calls. */
const harmless = new Set(['read', 'glob', 'grep', 'ask_user_question', 'job_kill'])

/** Follows one root agent and its descendants: reports what they do, and carries out what the engine decides. */
export class Watch {
  readonly agent: Agent
  readonly facts: Facts
  readonly line: Line
  /** The names of the calls under way, by id. */
  readonly #running = new Map<string, string>()
  #inherited = false
  #turn: AbortSignal | undefined
  #hold: AbortController | undefined
  #halted = false
  #nudged = false

  constructor(ctx: Context, exchange: Exchange, agent: Agent, home: string) {
    this.agent = agent
    this.facts = new Facts(ctx, agent)
    this.line = new Line(exchange, this.facts)
    this.line.held = wasHeld(home, agent.session)
  }

  /** Whether the agent has worked since the plugin was loaded. */
  get active(): boolean {
    return this.#turn !== undefined
  }

  /** The session was opened with a history: it was saved, or is a fork. */
  resume(): void {
    this.#inherit()
    this.line.report('resume')
  }

  observe(event: SessionEvent): void {
    const { type, data } = event
    this.facts.observe(event)
    if (type === 'turn/start') this.#halted = false
    if (type === 'turn/end' && data.reason?.kind === 'aborted') this.halt()
    if (type === 'assistant/message') this.line.report('say', { content: data.message?.content })
    if (type === 'compaction/summary') this.line.report('compacted')
    if (type === 'agent/retry') this.line.report('retry')
    if (type === 'goal/change') this.line.report('goal', { change: data, running: [...this.#running.values()] })
    if (type === 'turn/end') this.#running.clear()
  }

  /** Returns the messages to add to a step that takes in `entering`. */
  async step(entering: Message[], turn: AbortSignal): Promise<Message[]> {
    if (this.#turn !== turn) {
      this.#turn = turn
      turn.addEventListener('abort', () => this.halt()) // A cancel during a model request may log no turn/end.
    }
    this.#inherit() // The engine may have been down when the session was opened.
    for (const { id, source, content } of entering) this.line.report('prompt', { id, source, content })
    return (await this.line.call<Message[]>('step', {}, { signal: turn })).value ?? []
  }

  /** Returns nothing if the call may run. */
  async beforeTool(exec: Execution): Promise<ToolDecision | undefined> {
    this.#running.set(this.#idOf(exec), exec.name)
    const options = { caller: exec.agent, signal: exec.signal }
    const { value } = await this.line.call<ToolDecision>('beforeTool', this.#describe(exec), options)
    if (value) return value.kind === 'allow' ? undefined : value
    if (this.line.held && !harmless.has(exec.name)) return { kind: 'deny', reason: stillHeld[this.line.lang] }
  }

  afterTool(exec: Execution, { isError, content, value }: ToolResult): void {
    this.#running.delete(this.#idOf(exec))
    this.line.report('afterTool', { ...this.#describe(exec), isError, content, value: shortFields(value) }, exec.agent)
  }

  /** Lets the engine hold the end of the turn, and continue it with a correction. */
  async stop(turn: AbortSignal): Promise<void> {
    this.#hold = new AbortController()
    const { inbox } = this.agent
    if (inbox?.nextStep.length || inbox?.nextTurn.length) this.release()
    const options = { signal: turn, hurry: this.#hold.signal, patienceMs: holdPatienceMs }
    const { value } = await this.line.call<Message>('stop', {}, options)
    if (value && !turn.aborted) this.agent.steer(value)
  }

  /** Ends a hold: a message that has come does not wait for a review. */
  release(): void {
    this.#hold?.abort()
  }

  halt(): void {
    if (this.#halted) return
    this.#halted = true
    this.line.report('halt')
  }

  /** Notes or notices wait in the engine. */
  async nudge(): Promise<void> {
    this.#nudged = true
    if (this.agent.status === 'idle') await this.idle()
    else this.line.report('notices')
  }

  async idle(): Promise<void> {
    if (!this.#nudged) return
    this.#nudged = false
    const { value } = await this.line.call<Message>('wake')
    if (value && !this.#halted) this.agent.steer(value)
  }

  /** Lets the engine find out whose fork this session is, until it has once answered. */
  #inherit(): void {
    if (this.#inherited) return
    const { session } = this.agent
    const history = eventsOf(session).flatMap(({ type, data }) => {
      if (type === 'user/message') return [{ id: data.id, source: data.source }]
      return type === 'goal/change' ? [data] : []
    })
    this.#inherited = true
    if (history.length === 0) return
    this.line.report('inherit', { parent: session.header.parentSession, history })
    void this.line.flushed.then(({ value }) => {
      this.#inherited = Boolean(value)
    })
  }

  #describe(exec: Execution): object {
    const { agent, name, arguments: args } = exec
    return { callId: this.#idOf(exec), name, arguments: args, folder: this.facts.folderOf(agent) }
  }

  // Providers number calls per conversation, so a subagent's ids can equal its parent's.
  #idOf({ agent, callId }: Execution): string {
    return agent === this.agent ? callId : `${agent?.id}/${callId}`
  }
}

/** The rest of a tool's structured result can be a whole file. */
function shortFields(value: unknown): object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return {}
  const isShort = (field: unknown) => (typeof field === 'string' ? field.length <= 200 : typeof field !== 'object')
  return Object.fromEntries(Object.entries(value).filter(([, field]) => isShort(field)))
}

import { Facts } from './facts.ts'
import { wasHeld } from './held.ts'
import type { Agent, Context, Execution, Message, SessionEvent, ToolDecision, ToolResult } from './host.ts'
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
  #turn: AbortSignal | undefined
  #hold: AbortController | undefined
  #halted = false
  #nudged = false

  constructor(ctx: Context, exchange: Exchange, agent: Agent, home: string) {
    this.agent = agent
    this.facts = new Facts(ctx, agent)
    this.line = new Line(exchange, this.facts)
    this.line.held = wasHeld(home, agent.id)
  }

  /** Whether the agent has worked since the plugin was loaded. */
  get active(): boolean {
    return this.#turn !== undefined
  }

  observe(event: SessionEvent): void {
    const { type, data } = event
    this.facts.observe(event)
    if (type === 'turn/start') this.#halted = false
    if (type === 'turn/end' && data.reason?.kind === 'aborted') this.halt()
    if (type === 'assistant/message') this.line.report('say', { content: data.message?.content })
    if (type === 'compaction/summary') this.line.report('compacted')
  }

  /** Returns the messages to add to a step that takes in `entering`. */
  async step(entering: Message[], turn: AbortSignal): Promise<Message[]> {
    if (this.#turn !== turn) {
      this.#turn = turn
      turn.addEventListener('abort', () => this.halt()) // A cancel during a model request may log no turn/end.
    }
    for (const { source, content } of entering) if (source.kind === 'user') this.line.report('prompt', { content })
    return (await this.line.call<Message[]>('step', {}, { signal: turn })).value ?? []
  }

  /** Returns nothing if the call may run. */
  async beforeTool(exec: Execution): Promise<ToolDecision | undefined> {
    const options = { caller: exec.agent, signal: exec.signal }
    const { value } = await this.line.call<ToolDecision>('beforeTool', this.#describe(exec), options)
    if (value) return value.kind === 'allow' ? undefined : value
    if (this.line.held && !harmless.has(exec.name)) return { kind: 'deny', reason: stillHeld[this.line.lang] }
  }

  afterTool(exec: Execution, { isError, content, value }: ToolResult): void {
    const outcome = { kind: value?.kind, exitCode: value?.exitCode } // The rest of a value can be a whole file.
    this.line.report('afterTool', { ...this.#describe(exec), isError, content, value: outcome }, exec.agent)
  }

  /** Lets the engine hold the end of the turn, and continue it with a correction. */
  async stop(turn: AbortSignal): Promise<void> {
    this.#hold = new AbortController()
    if (this.agent.inbox?.hasPending) this.release()
    const options = { signal: turn, hurry: this.#hold.signal, patienceMs: holdPatienceMs }
    const { value } = await this.line.call<Message>('stop', {}, options)
    if (value && !turn.aborted) this.agent.steer(value)
  }

  /** Ends a hold: the user's next message does not wait for a review. */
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

  // Providers number calls per conversation, so a subagent's ids can equal its parent's.
  #describe({ agent, callId, name, arguments: args }: Execution): object {
    return { callId: agent === this.agent ? callId : `${agent?.id}/${callId}`, name, arguments: args }
  }
}

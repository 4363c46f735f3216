// The part of dsh that the plugin uses. Optional members are missing from some host versions or profiles.
import type { RequestListener } from 'node:http'

export interface Block {
  type: string
  text?: string
}

export interface Message {
  id: string
  role: string
  content: Block[]
  source: { kind: string }
}

export interface SessionEvent {
  type: string
  data: {
    id?: string
    source?: object
    message?: Message
    interrupted?: boolean
    reason?: { kind: string }
    active?: boolean
    policy?: string
    error?: unknown
  }
}

interface Route {
  provider?: string
  model?: string
}

export interface Session {
  id: string
  header: { version: number; cwd?: string; origin?: string; delegationDepth?: number; parentSession?: string }
  events?: readonly SessionEvent[]
  snapshotEvents?(): readonly SessionEvent[]
  requestHeader(): { config: Route } | undefined
}

export interface Agent {
  id: string
  status: 'idle' | 'running'
  options: Route
  session: Session
  inbox?: { nextStep: readonly Message[]; nextTurn: readonly Message[] }
  steer(message: Message): void
}

export interface Execution {
  callId: string
  name: string
  arguments: unknown
  agent?: Agent
  signal: AbortSignal
}

export interface ToolResult {
  isError: boolean
  content: Block[]
  value?: unknown
}

export interface Job {
  id: string
}

export interface ToolSchema {
  name: string
  description: string
  parameters: object
}

type StepDecision = { kind: 'reject' } | { kind: 'enter'; messages: Message[] }
export type ToolDecision = { kind: 'allow' | 'deny' | 'ask'; reason?: string }

export interface Chunk {
  type: string
  block?: Block
  usage?: object
  reason?: object
  replayState?: unknown
}

export interface Llm {
  stream(options: object): AsyncIterable<Chunk>
  listProviders(): { id: string; name: string }[]
  listModels(provider: string): Promise<{ id: string; name: string }[]>
  resolveModelInfo(provider: string, model: string): Promise<{ reasoning?: object }>
}

export interface Patch {
  id?: string
  name?: string
  config?: unknown
  disabled?: unknown
}

export interface LoaderEntry {
  disabled: boolean
  options: { id: string; name: string; config?: { patches?: Patch[] } }
  evaluate(expression: string): unknown
}

interface Command {
  name: string
  description: string
  input: { hint: string }
  handler(call: { agent: Agent; rawInput: string; signal: AbortSignal }): Promise<{ kind: string; text: string }>
}

/** Who is calling from a browser, on a host that has a login. */
export interface Peer {
  principal?: { kind: string }
}

type RpcHandler = (endpoint: string, payload: unknown, signal: AbortSignal, peer?: Peer) => Promise<object>

export interface Services {
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  approval: { config?: { policy?: string } }
  commands: { register(command: Command): void }
  connection: { rpc: { handle(channel: string, handler: RpcHandler, options: { authority: string }): void } }
  headlessStartup: object
  jobs: { list(owner: Agent | string): Job[] }
  launchEnvironment: { getFrom(name: string, layers: string[]): { value: string } | undefined }
  llm: Llm
  loader: { entries(): Iterable<LoaderEntry> }
  profileContext: { name: string }
  systemPrompt: { section(section: { name: string; order: number; text(at: { agent?: Agent }): string }): () => void }
  tools: {
    register(tool: ToolSchema & { output: object; execute(args: unknown, exec: Execution): unknown }): () => void
  }
  userQuestions: { provider?: object; registerProvider?: unknown; ask(request: object): Promise<{ answers: unknown }> }
  webServer: { register(route: { kind: 'exact'; path: string; handler: RequestListener }): () => void }
  workingDirectory: { get(session: Session): string | undefined; rootOf?(session: Session): string | undefined }
  workspaceRegistry: { list(): { id: string; title: string; path: string }[] }
}

type Next<T> = () => Promise<T>

interface Events {
  'agent/created'(event: { agent: Agent }): void
  'agent/disposed'(event: { agent: Agent }): void
  'agent/error'(event: { agent: Agent }): void
  'agent/inbox/inserted'(event: { agent: Agent; message: Message }): void
  'agent/pre-step'(event: { agent: Agent; step: number; signal: AbortSignal }, next: Next<StepDecision>): unknown
  'agent/status'(event: { agent: Agent; status: Agent['status'] }): void
  'agent/turn-stopping'(event: { agent: Agent; signal: AbortSignal }): unknown
  'session/event'(session: Session, event: SessionEvent): void
  'tools/pre-execute'(exec: Execution, next: Next<ToolDecision>): unknown
  'tools/result'(exec: Execution, result: ToolResult): void
}

/** A cordis context. Reading a service that the plugin did not inject throws; `get` does not. */
export interface Context
  extends Pick<Services, 'agents' | 'commands' | 'connection' | 'llm' | 'systemPrompt' | 'tools' | 'webServer'> {
  /** The URL of the profile's folder. */
  baseUrl: string
  root: Context
  logger: { warn(message: unknown): void }
  events?: { _hooks?: Record<string, unknown[] | undefined> }
  get<K extends keyof Services>(name: K): Services[K] | undefined
  on<K extends keyof Events>(name: K, listener: Events[K]): void
  extend(services: Partial<Services>): Context
  effect(start: () => () => unknown): void
  inject(services: string[], apply: (ctx: Context) => void): void
  plugin(plugin: { name: string; inject: string[]; apply(ctx: Context): void }): PromiseLike<unknown> & {
    dispose(): Promise<void>
  }
}

export function eventsOf(session: Session): readonly SessionEvent[] {
  return session.events ?? session.snapshotEvents?.() ?? []
}

/** Whether the user talks to this agent. A background subagent has no owner, so `agents.roots()` cannot tell. */
export function isRoot({ session: { header } }: Agent): boolean {
  return header.origin !== 'subagent' && !header.delegationDepth
}

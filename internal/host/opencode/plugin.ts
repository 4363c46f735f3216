// Spotter's plugin for OpenCode. `spotter install opencode` writes this file, and keeps it up to date.
// It passes events to `spotter hook opencode`, and carries out the replies. It decides nothing.
import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'

/** Filled in by `install`. */
const installed: Installed = JSON.parse('INSTALLED')

interface Installed {
  binary: string
  hookSeconds: number
  wakeSeconds: number
  words: Record<'command' | 'failed', { en: string; zh: string }>
}

interface Reply {
  deny?: string
  continue?: string
  answer?: string
  context?: string
  notice?: string
  /** The turn is over, and ended with an answer. */
  closed?: boolean
}

// What this plugin uses of OpenCode's types.
interface Info {
  id: string
  sessionID: string
  role: string
  time: { created: number; completed?: number }
  agent: string
  model?: { variant?: string }
  system?: string
  format?: unknown
  finish?: string
  summary?: unknown
}
interface Part {
  type: string
  sessionID?: string
  callID?: string
  state?: { status: string }
  [field: string]: unknown
}
type Message = { info: Info; parts: Part[] }
type Call = { sessionID: string; callID: string; tool: string; args?: unknown }
type Result = { output?: string; content?: object[]; metadata?: object }
type Event = { type: string; properties: { sessionID?: string; info?: Info; part?: Part } }
type Config = { mcp?: object; command?: object; permission?: object }
type Request<Data> = (request: { path?: { id: string }; body?: object; throwOnError: true }) => Promise<{ data: Data }>
interface Client {
  session: {
    get: Request<{ parentID?: string }>
    messages: Request<Message[]>
    prompt: Request<unknown>
    abort: Request<unknown>
  }
  tui: { showToast: Request<unknown> }
}

const oneShot = process.argv.includes('run')
const run = `${process.pid} ${Date.now()}`
const language = (process.env.LC_ALL || process.env.LANG)?.startsWith('zh') ? 'zh' : 'en'
/** A copy, since a project's own plugins load later and may change the original. */
const env = { ...process.env }

function hook(payload: string, seconds: number, signal: AbortSignal | undefined, ...flags: string[]) {
  return new Promise<{ error: (Error & { code?: unknown }) | null; stdout: string; stderr: string }>((resolve) => {
    const options = { env, signal, timeout: seconds * 1000, maxBuffer: 64 << 20, windowsHide: true }
    const child = execFile(installed.binary, ['hook', 'opencode', ...flags], options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    )
    child.stdin?.on('error', () => {}).end(payload) // The exit tells why it did not read.
  })
}

/** Leaves out attached files and diffs, which are large. */
const slim = ({ info, parts }: Message) => ({
  info: { time: info.time },
  parts: parts.map(({ url: _, ...part }) => part),
})

/** One request to the model, and the calls that it led to. */
class Step {
  said = ''
  called = false
  /** The model's stream is being kept open, so the turn cannot end yet. */
  held = false
  readonly settled = Promise.withResolvers<void>()
}

class Session {
  /** The events of a session reach Spotter in order. */
  queue: Promise<unknown> = Promise.resolve()
  root?: string
  opened = false
  rewound = false
  /** The slash command that the next message stands for. */
  typed?: string
  /** Spotter has answered the last message itself. */
  answered = false
  /** The message that the agent is working on. */
  task?: Info
  step?: Step
  /** The payload that closed the turn. */
  stop?: string
  /** For the agent, with the next message or result. */
  context: string[] = []
  readonly running = new Set<string>()
  readonly id: string

  constructor(id: string) {
    this.id = id
  }

  takeSaid() {
    const said = this.step?.said
    if (this.step) this.step.said = ''
    return said
  }
}

export const Spotter = async ({ client, directory }: { client: Client; directory: string }) => {
  const sessions = new Map<string, Session>()
  const disposal = new AbortController()
  let toldOfFailure = false

  const of = (id: string) => sessions.get(id) ?? (sessions.set(id, new Session(id)).get(id) as Session)
  const at = ({ id }: { id: string }) => ({ path: { id }, throwOnError: true as const })

  function tell(message: string) {
    if (oneShot) return console.error(message)
    const body = { message, variant: 'info', duration: 12_000 }
    client.tui.showToast({ body, throwOnError: true }).catch(() => {}) // There is no other way to tell the user.
  }

  function fail(cause: unknown): Reply {
    const why = String(cause instanceof Error ? cause.message : cause).split('\n')[0]
    if (!toldOfFailure) tell(`Spotter: ${installed.words.failed[language].replace('%v', () => why ?? '')}`)
    toldOfFailure = true
    return {}
  }

  async function rootOf(id: string): Promise<string> {
    const { parentID } = (await client.session.get(at({ id }))).data
    return parentID ? rootOf(parentID) : id
  }

  /** Never rejects: if Spotter fails, the agent goes on. */
  function send(s: Session, event: string, fields: object = {}): Promise<Reply> {
    const exchange = async () => {
      s.root ??= await rootOf(s.id)
      const facts = { event, root: s.root, session: s.id, directory, run, oneShot, agent: s.task?.agent }
      const payload = JSON.stringify({ ...facts, ...fields })
      const { error, stdout } = await hook(payload, installed.hookSeconds, undefined)
      if (error) throw error
      const reply: Reply = JSON.parse(stdout || '{}')
      if (reply.notice) tell(reply.notice)
      if (reply.context) s.context.push(reply.context)
      if (reply.closed) s.stop = payload
      return reply
    }
    const reply = s.queue.then(exchange).catch(fail)
    s.queue = reply
    return reply
  }

  /** Sends a note as a message, with the agent and the model that the user chose. */
  function write(s: Session, text: string, noReply: boolean) {
    const { agent, model, system, format } = s.task ?? {}
    const parts = [{ type: 'text', text, metadata: { spotter: true } }]
    const body = { agent, model, variant: model?.variant, system, format, noReply, parts }
    return client.session.prompt({ ...at(s), body }).catch(fail)
  }

  async function open(s: Session) {
    const { data } = await client.session.messages(at(s))
    await send(s, 'open', { rewound: s.rewound, messages: data.filter(({ info }) => info.role === 'user').map(slim) })
    Object.assign(s, { opened: true, rewound: false })
  }

  async function endStep(s: Session, step: Step, { id, finish, summary }: Info) {
    const reply = summary ? {} : await send(s, 'step', { id, finish, called: step.called, said: s.takeSaid() })
    if (reply.continue) await write(s, reply.continue, step.held)
    step.settled.resolve()
  }

  async function rest(s: Session) {
    const { step } = s
    s.step = undefined
    step?.settled.resolve()
    if (!step) return
    await s.queue
    if (!s.stop) return send(s, 'halt')
    if (oneShot) return
    const { error, stderr } = await hook(s.stop, installed.wakeSeconds, disposal.signal, '--wake')
    if (error?.code === 2) return write(s, stderr, false)
    if (!disposal.signal.aborted) return send(s, 'idle')
  }

  async function follow({ type, properties: { sessionID, info, part } }: Event) {
    const s = sessions.get(sessionID ?? '')
    if (type === 'message.removed' && sessionID) of(sessionID).rewound = true
    if (!s) return
    if (type === 'session.idle') await rest(s)
    if (type === 'session.compacted') await send(s, 'compacted')
    if (type === 'message.updated' && info?.finish && !info.time.completed && s.step) await endStep(s, s.step, info)
    // No hook follows a call that fails.
    if (part?.state?.status === 'error' && s.running.delete(part.callID ?? '')) await send(s, 'failed', { part })
  }

  // OpenCode has no hook for the end of a turn, and `opencode run` exits as soon as it is idle. But its
  // AI SDK waits for this listener before it closes a stream, and a message written meanwhile continues the turn.
  const listener = {
    async onFinish({ metadata }: { metadata?: { sessionId?: string } }) {
      const step = sessions.get(metadata?.sessionId ?? '')?.step
      if (!step) return
      step.held = true
      await Promise.race([step.settled.promise, sleep(installed.hookSeconds * 1000, null, { ref: false })])
    },
  }
  const sdk = globalThis as { AI_SDK_TELEMETRY_INTEGRATIONS?: object[] }
  sdk.AI_SDK_TELEMETRY_INTEGRATIONS = [...(sdk.AI_SDK_TELEMETRY_INTEGRATIONS ?? []), listener]

  return {
    // It runs after the project's config is merged in, so that cannot replace these.
    async config(config: Config) {
      config.mcp = { ...config.mcp, spotter: { type: 'local', command: [installed.binary, 'mcp'] } }
      const spotter = { template: 'spotter $ARGUMENTS', description: installed.words.command[language] }
      config.command = { ...config.command, spotter }
      // These two only ask the user something.
      config.permission = { ...config.permission, spotter_grill_start: 'allow', spotter_grill_confirm: 'allow' }
    },

    event: ({ event }: { event: Event }) => follow(event).catch(fail),

    async 'command.execute.before'(input: { sessionID: string; command: string; arguments: string }) {
      of(input.sessionID).typed = `/${input.command} ${input.arguments}`
    },

    async 'chat.message'(_: unknown, { message: info, parts }: { message: Info; parts: Part[] }) {
      const s = of(info.sessionID)
      const { typed } = s
      s.typed = undefined
      if (!s.opened || s.rewound) await open(s).catch(fail)
      const { answer } = await send(s, 'message', { agent: info.agent, typed, message: slim({ info, parts }) })
      const add = (text: string, marks: object) => {
        const id = `${parts.at(-1)?.id ?? `prt_${info.id.slice(4)}`}0` // Parts are sorted by it.
        parts.push({
          id,
          messageID: info.id,
          sessionID: s.id,
          type: 'text',
          text,
          metadata: { spotter: true },
          ...marks,
        })
      }
      if (answer && s.step) {
        tell(answer)
        throw new Error('Spotter has answered this message.') // Nothing else keeps it from an agent at work.
      }
      s.answered = Boolean(answer)
      if (answer) {
        for (const part of parts) part.ignored = true
        add(answer, { ignored: true })
        if (oneShot) tell(answer)
      } else if (s.context.length > 0) add(s.context.splice(0).join('\n\n'), { synthetic: true })
    },

    /** Comes before each request to the model. */
    async 'experimental.chat.messages.transform'(_: unknown, { messages }: { messages: Message[] }) {
      const task = messages.findLast(({ info }) => info.role === 'user')?.info
      if (!task) return
      const s = of(task.sessionID)
      if (s.answered) {
        s.answered = false
        return void (await client.session.abort(at(s)).catch(fail))
      }
      s.step?.settled.resolve()
      Object.assign(s, { task, step: new Step(), stop: undefined })
    },

    async 'experimental.text.complete'({ sessionID }: { sessionID: string }, { text }: { text: string }) {
      const { step } = of(sessionID)
      if (step) step.said = `${step.said}\n\n${text}`.trim()
    },

    async 'tool.execute.before'({ sessionID, callID, tool }: Call, { args: input }: { args: unknown }) {
      const s = of(sessionID)
      if (s.step) s.step.called = true
      const { deny } = await send(s, 'before', { said: s.takeSaid(), part: { callID, tool, state: { input } } })
      if (deny) throw new Error(deny)
      s.running.add(callID)
    },

    async 'tool.execute.after'({ sessionID, callID, tool, args: input }: Call, result: Result | undefined) {
      const s = of(sessionID)
      s.running.delete(callID)
      const state = { input, output: result?.output ?? result?.content, metadata: result?.metadata }
      await send(s, 'after', { part: { callID, tool, state } })
      if (!result || s.context.length === 0) return
      const text = `\n\n${s.context.splice(0).join('\n\n')}`
      if (result.content) result.content.push({ type: 'text', text })
      else result.output += text
      result.metadata = { ...result.metadata, spotter: text }
    },

    async dispose() {
      disposal.abort()
      sdk.AI_SDK_TELEMETRY_INTEGRATIONS = sdk.AI_SDK_TELEMETRY_INTEGRATIONS?.filter((other) => other !== listener)
      await Promise.all([...sessions.values()].filter((s) => s.root === s.id).map((s) => send(s, 'end')))
    },
  }
}

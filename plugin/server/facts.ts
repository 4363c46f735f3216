// What the host knows about a session, in the engine's terms.
import { randomUUID } from 'node:crypto'
import { type Agent, type Context, isRoot, type SessionEvent } from './host.ts'

/** The engine's session.Info. */
interface Info {
  id: string
  host: 'dsh'
  workspace: string
  run: string
  child: boolean
  attended: boolean
  canWake: boolean
  approvals: boolean
  planning: boolean
  waiting: boolean
  provider?: string
  model?: string
}

const run = randomUUID()

export class Facts {
  readonly #ctx: Context
  readonly #agent: Agent
  readonly #oneShot: boolean
  #planning = false
  #approvalPolicy: string | undefined

  constructor(ctx: Context, agent: Agent) {
    this.#ctx = ctx
    this.#agent = agent
    this.#oneShot = exitsAfterOneTask(ctx)
    // A resumed session replays nothing, and the host's own look-ups read the whole log each time.
    for (const event of agent.session.events ?? agent.session.snapshotEvents?.() ?? []) this.observe(event)
  }

  observe({ type, data }: SessionEvent): void {
    if (type === 'plan/mode') this.#planning = data.active === true
    if (type === 'approval/policy') this.#approvalPolicy = data.policy
  }

  /** Describes the session for a call by `caller`, which is its agent or one of that agent's descendants. */
  info(caller: Agent = this.#agent): Info {
    const ctx = this.#ctx
    const { id, session, options } = this.#agent
    const { provider, model } = session.requestHeader()?.config ?? options
    const child = caller !== this.#agent
    return {
      id,
      host: 'dsh',
      workspace: ctx.get('workingDirectory')?.get(session) ?? session.header.cwd ?? process.cwd(),
      run,
      child,
      attended: !this.#oneShot || ctx.get('userQuestions')?.provider !== undefined,
      canWake: !this.#oneShot,
      approvals: !child && this.#approvalsReachUser(), // The host rejects a subagent's requests unseen.
      planning: this.#planning,
      waiting: this.#backgroundWork(),
      provider,
      model,
    }
  }

  #approvalsReachUser(): boolean {
    const approval = this.#ctx.get('approval')
    if (!approval || (this.#approvalPolicy ?? approval.config?.policy) === 'never') return false
    const listeners = this.#ctx.events?._hooks
    return listeners ? Boolean(listeners['approval/request']?.length) : !this.#oneShot
  }

  #backgroundWork(): boolean {
    const { agents } = this.#ctx
    const jobs = this.#ctx.get('jobs')?.list(this.#agent) ?? []
    const isBusyChild = (other: Agent) =>
      other.status === 'running' && !isRoot(other) && other.session.header.parentSession === this.#agent.id
    return jobs.some((job) => job.status === 'running') || agents.list().some(isBusyChild)
  }
}

// Drivers that keep a headless profile alive switch its runner off, so the profile alone does not tell.
function exitsAfterOneTask(ctx: Context): boolean {
  const entries = [...(ctx.get('loader')?.entries() ?? [])]
  const runner = entries.find((entry) => entry.options.name === '@deepseek-ai/dsh-headless')
  return runner ? !runner.disabled : ctx.get('headlessStartup') !== undefined
}

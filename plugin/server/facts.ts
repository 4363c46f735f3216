// What the host knows about a session, in the engine's terms.
import { randomUUID } from 'node:crypto'
import { type Agent, type Context, eventsOf, isRoot, type Job, type SessionEvent } from './host.ts'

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
  /** Set while the host says that nobody can answer a card, whoever listens. */
  cardsUnanswered = false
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
    for (const event of eventsOf(agent.session)) this.observe(event)
  }

  observe({ type, data }: SessionEvent): void {
    if (type === 'plan/mode') this.#planning = data.active === true
    if (type === 'approval/policy') this.#approvalPolicy = data.policy
  }

  /** Describes the session for a call by `caller`, which is its agent or one of that agent's descendants. */
  info(caller: Agent = this.#agent): Info {
    const { id, session, options } = this.#agent
    const { provider, model } = session.requestHeader()?.config ?? options
    const child = caller !== this.#agent
    return {
      id,
      host: 'dsh',
      workspace: this.#workspace(),
      run,
      child,
      attended: this.#attended(),
      canWake: !this.#oneShot,
      approvals: !child && this.#approvalsReachUser(), // The host rejects a subagent's requests unseen.
      planning: this.#planning,
      waiting: this.#children().some((other) => other.status === 'running'),
      provider,
      model,
    }
  }

  /** Lists the jobs of the agent and its subagents, ended ones too. */
  jobs(): Job[] {
    // Older hosts take the agent and newer ones its id. Given the other, each finds only unowned jobs.
    const owners = [this.#agent, ...this.#children()].flatMap((agent) => [agent, agent.id])
    const found = owners.flatMap((owner) => listJobs(this.#ctx, owner))
    return [...new Map(found.map((job) => [job.id, job])).values()]
  }

  /** Returns where the relative paths of an agent's calls start, if that is not the workspace. */
  folderOf(caller: Agent = this.#agent): string | undefined {
    const folder = this.#ctx.get('workingDirectory')?.get(caller.session)
    return folder === this.#workspace() ? undefined : folder
  }

  // Where the host has `rootOf`, `get` follows a mere change of directory.
  #workspace(): string {
    const { session } = this.#agent
    const directory = this.#ctx.get('workingDirectory')
    return directory?.rootOf?.(session) ?? directory?.get(session) ?? session.header.cwd ?? process.cwd()
  }

  #attended(): boolean {
    const questions = this.#ctx.get('userQuestions')
    const listening = this.#hasListener('user-questions/request')
    if (!this.cardsUnanswered && (questions?.provider || listening)) return true
    // On older hosts a person may be there who can only write. On newer ones, whatever shows a chat listens.
    const newerHost = listening !== undefined && questions !== undefined && !questions.registerProvider
    const drivenByProgram = ['sdk', 'acp'].includes(this.#ctx.get('profileContext')?.name ?? '')
    return !(this.#oneShot || newerHost || drivenByProgram)
  }

  #approvalsReachUser(): boolean {
    const approval = this.#ctx.get('approval')
    if (!approval || (this.#approvalPolicy ?? approval.config?.policy) === 'never') return false
    return this.#hasListener('approval/request') ?? !this.#oneShot
  }

  /** Returns undefined where the host's private table of listeners is gone. */
  #hasListener(event: string): boolean | undefined {
    const listeners = this.#ctx.events?._hooks
    return listeners && Boolean(listeners[event]?.length)
  }

  #children(): Agent[] {
    const isChild = (other: Agent) => !isRoot(other) && other.session.header.parentSession === this.#agent.id
    return this.#ctx.agents.list().filter(isChild)
  }
}

function listJobs(ctx: Context, owner: Agent | string): Job[] {
  try {
    return ctx.get('jobs')?.list(owner) ?? []
  } catch {
    return [] // The host refuses this form of owner.
  }
}

// Drivers that keep a headless profile alive switch its runner off, so the profile alone does not tell.
function exitsAfterOneTask(ctx: Context): boolean {
  const entries = [...(ctx.get('loader')?.entries() ?? [])]
  const runner = entries.find((entry) => entry.options.name === '@deepseek-ai/dsh-headless')
  return runner ? !runner.disabled : ctx.get('headlessStartup') !== undefined
}

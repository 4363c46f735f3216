import { type Callbacks, Child, type Command } from './child.ts'
import type { ToolSchema } from './host.ts'

/** The engine's first answer. */
export interface Greeting {
  version: string
  tools: ToolSchema[]
  instructions: string
}

interface EngineOptions {
  /** The version that the engine must have. */
  version: string
  command(): Command
  callbacks: Callbacks
  log(message: unknown): void
  onStart(greeting: Greeting): void
  onDeath(cause: string): void
}

const startsPerMinute = 5
const restartDelayMs = 250

/** Keeps an engine process running for as long as the plugin is loaded. */
export class Engine {
  readonly #options: EngineOptions
  #child: Child | undefined
  #ready: Promise<Child> | undefined
  #starts: number[] = []
  #lastCause = ''
  #restart: NodeJS.Timeout | undefined
  #stopped = false

  constructor(options: EngineOptions) {
    this.#options = options
  }

  /** Calls the engine, which is started if need be. Rejects, with the cause, while it is down. */
  async request<T>(method: string, params: object): Promise<T> {
    return (await this.#connect()).request(method, params)
  }

  /** Tells a running engine something. One that is down has no use for it. */
  notify(method: string, params: object): void {
    this.#child?.notify(method, params)
  }

  async stop(): Promise<void> {
    this.#stopped = true
    clearTimeout(this.#restart)
    await this.#child?.stop()
  }

  #connect(): Promise<Child> {
    this.#ready ??= this.#start().catch((error: Error) => {
      this.#ready = undefined
      this.#lastCause = error.message
      throw error
    })
    return this.#ready
  }

  async #start(): Promise<Child> {
    const { command, callbacks, log, version, onStart } = this.#options
    if (this.#stopped) throw new Error('the plugin is unloading')
    this.#starts = this.#starts.filter((at) => performance.now() - at < 60_000)
    if (this.#starts.length >= startsPerMinute) throw new Error(this.#lastCause)
    this.#starts.push(performance.now())

    const child = new Child(command(), callbacks, log)
    this.#child = child
    try {
      const greeting = await child.request<Greeting>('hello', {})
      if (greeting.version !== version) throw new Error(`it is version ${greeting.version}, not ${version}`)
      void child.ended.then((cause) => this.#died(cause))
      onStart(greeting)
      return child
    } catch (error) {
      child.kill('it did not start')
      throw error
    }
  }

  #died(cause: string): void {
    this.#ready = undefined
    this.#lastCause = cause
    if (this.#stopped) return
    this.#options.onDeath(cause)
    // A review may have been under way for an idle agent, whose next call could be hours off.
    this.#restart = setTimeout(() => this.#connect().catch(this.#options.log), restartDelayMs).unref()
  }
}

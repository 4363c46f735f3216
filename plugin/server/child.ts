import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { setMaxListeners } from 'node:events'
import type { Socket } from 'node:net'
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0'
import type { Environment } from './environment.ts'

export interface Command {
  path: string
  args: string[]
  env: Environment
}

/** What the engine may ask of the plugin. `ended` aborts when that engine is gone. */
export type Callbacks = Record<string, (params: never, ended: AbortSignal) => unknown>

/** A process that owes an answer and ignores this many pings, one a second, is frozen. */
const missedPingLimit = 8
const exitWaitMs = 1500

/** One engine process, and the JSON-RPC connection on its standard streams. */
export class Child {
  /** Resolves, to the cause, when the process is gone. */
  readonly ended: Promise<string>
  readonly #process: ChildProcessWithoutNullStreams
  readonly #rpc: JSONRPCServerAndClient
  readonly #life = new AbortController()
  #pending = 0
  #missedPings = 0
  #watchdog: NodeJS.Timeout | undefined
  #cause = ''

  constructor({ path, args, env }: Command, callbacks: Callbacks, log: (message: unknown) => void) {
    setMaxListeners(0, this.#life.signal) // Every model request listens.
    this.#process = spawn(path, args, { env, windowsHide: true })
    const { stdin, stdout, stderr } = this.#process
    for (const stream of [stdin, stdout, stderr]) {
      stream.on('error', log)
      ;(stream as Socket).unref()
    }
    this.#process.unref() // Only the watchdog, while an answer is due, keeps the host alive.

    // The engine numbers its own calls, and rejects a late answer under that number. Ours must differ.
    let lastId = 0
    const client = new JSONRPCClient(
      (message) => void stdin.write(`${JSON.stringify(message)}\n`),
      () => `p${++lastId}`,
    )
    const options = { errorListener: (message: string) => log(message) }
    this.#rpc = new JSONRPCServerAndClient(new JSONRPCServer(options), client, options)
    for (const [name, callback] of Object.entries(callbacks)) {
      this.#rpc.addMethod(name, (params) => callback(params as never, this.#life.signal))
    }
    onLines(stdout, (line) => this.#receive(line).catch(log))
    onLines(stderr, log)

    this.ended = new Promise<string>((resolve) => {
      this.#process.on('error', (error) => resolve(error.message))
      this.#process.on('exit', (code, signal) => resolve(this.#cause || signal || `exit code ${code}`))
    }).then((cause) => {
      this.#life.abort(new Error(cause))
      this.#rpc.rejectAllPendingRequests(cause)
      return cause
    })
  }

  async request<T>(method: string, params: object): Promise<T> {
    this.#life.signal.throwIfAborted()
    if (this.#pending++ === 0) this.#watchdog = setInterval(() => this.#ping(), 1000)
    try {
      return await this.#rpc.request(method, params)
    } finally {
      if (--this.#pending === 0) clearInterval(this.#watchdog)
    }
  }

  notify(method: string, params: object): void {
    this.#rpc.notify(method, params)
  }

  /** Ends the engine's input, on which it exits, and kills it if it lingers. */
  async stop(): Promise<void> {
    this.#process.ref()
    this.#process.stdin.end()
    const timer = setTimeout(() => this.kill('it did not exit'), exitWaitMs)
    await this.ended
    clearTimeout(timer)
  }

  kill(cause: string): void {
    this.#cause = cause
    this.#process.kill('SIGKILL')
  }

  async #receive(line: string): Promise<void> {
    this.#missedPings = 0
    await this.#rpc.receiveAndSend(JSON.parse(line))
  }

  // Counting pings, not seconds, spares an engine whose machine was asleep.
  #ping(): void {
    if (++this.#missedPings > missedPingLimit) this.kill('it stopped answering')
    else this.#rpc.request('ping', {}).then(undefined, () => {}) // Any answer will do, and `ended` reports a death.
  }
}

// Unlike readline, this ends a line at LF alone: JSON may hold U+2028 unescaped.
function onLines(stream: NodeJS.ReadableStream, visit: (line: string) => unknown): void {
  let rest = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    for (const line of lines) visit(line)
  })
}

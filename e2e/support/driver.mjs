// Plays the user of a long-lived dsh. Its other half, inside the host, is driver-plugin.mjs.
import { join } from 'node:path'
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0'

export class Driver {
  /** Every question card shown so far, each a list of questions. */
  cards = []
  /** Every approval asked for so far. */
  approvals = []
  #sessions = new Map()

  /**
   * Starts dsh and returns its first session. Without `answer` the host can show
   * no question card, and without `approve` it can ask for no approval.
   *
   * @param {object} [options]
   * @param {string} [options.resume] The id of a saved session.
   * @param {(questions: object[]) => object[] | 'dismiss'} [options.answer] Returns `[{ id, selected, custom }]`.
   * @param {(request: { toolName: string, reason: string }) => boolean} [options.approve]
   */
  static start(world, { resume, answer, approve } = {}) {
    const overlay = join(world.folder, 'driver.patch.yml')
    const config = { questions: Boolean(answer), approvals: Boolean(approve) }
    const name = new URL('driver-plugin.mjs', import.meta.url).href
    const stockRunner = ['headless-startup', 'headless-runner'].map((id) => ({ id, disabled: true }))
    world.write(overlay, JSON.stringify([...stockRunner, { insert: [{ id: 'driver', name, config }] }]))
    const host = world.dsh(['--patch', overlay], { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] })
    return new Driver(host, answer, approve).session(resume)
  }

  constructor({ child, output, ended }, answer, approve) {
    Object.assign(this, { child, output, ended })
    const send = (message) => child.send(message, () => {}) // A dead host is reported below.
    this.rpc = new JSONRPCServerAndClient(new JSONRPCServer(), new JSONRPCClient(send))
    this.rpc.addMethod('event', ({ id, event }) => {
      const session = this.#sessions.get(id)
      session?.events.push(event)
      session?.onEvent?.(event)
    })
    this.rpc.addMethod('ask', ({ questions }) => {
      this.cards.push(questions)
      return answer(questions)
    })
    this.rpc.addMethod('approve', (request) => {
      this.approvals.push(request)
      return approve(request)
    })
    const failed = ended.then(({ code, stderr }) => `dsh ended with code ${code}\n${stderr}`)
    this.ready = new Promise((resolve, reject) => {
      child.on('message', (message) => (message === 'ready' ? resolve() : this.rpc.receiveAndSend(message)))
      failed.then((reason) => {
        this.rpc.rejectAllPendingRequests(reason)
        reject(new Error(reason))
      }, reject)
    })
  }

  /** Opens another session in the same host, or resumes a saved one. */
  async session(resume) {
    await this.ready
    return this.follow(await this.rpc.request('open', { resume }))
  }

  /** Returns a session that the host has open, which collects its events from now on. */
  follow(id) {
    const session = new Session(this, id)
    this.#sessions.set(session.id, session)
    return session
  }

  /** Ends dsh as a terminal would, and resolves to `{ code, stdout, stderr }`. */
  quit(signal = 'SIGTERM') {
    this.child.kill(signal)
    return this.ended
  }
}

class Session {
  /** The session's log since it was opened, without stream chunks. */
  events = []
  /** If set, is called with each of them. */
  onEvent

  constructor(host, id) {
    Object.assign(this, { host, id })
  }

  #request = (method, params) => this.host.rpc.request(method, { id: this.id, ...params })

  /** Sends the user's message and returns at once. */
  post = (text, from) => this.#request('post', { text, from })
  /** Resolves when the agent is idle. */
  idle = () => this.#request('idle')
  /** Sends the user's message, or one `from` another source or kind of source, and resolves when the agent is idle again. */
  send = (text, from) => this.post(text, from).then(this.idle)
  /** Forks the session as the web app does. Newer hosts name no parent. */
  fork = async ({ namesParent = true } = {}) => this.host.follow(await this.#request('fork', { namesParent }))
  /** Presses the stop button. */
  cancel = () => this.#request('cancel')
  /** Runs a slash command, and resolves to `{ kind, text }`. */
  command = (line) => this.#request('command', { line })
  /** Picks another model for the agent. */
  selectModel = (model) => this.#request('selectModel', { model })

  /** The data of each logged event of one type. */
  logged = (type) => this.events.filter((event) => event.type === type).map((event) => event.data)

  /** The messages that Spotter has added to the conversation. */
  get added() {
    return this.logged('user/message').filter((message) => message.source.kind === 'dsh-spotter')
  }

  /** The findings that those messages carried. */
  get findings() {
    return this.added.flatMap((message) => message.source.spotter?.findings ?? [])
  }
}

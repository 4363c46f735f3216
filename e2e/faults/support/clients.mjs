// Two callers of the engine with one interface. They send what dsh's plugin and
// Claude Code send, without the seconds that a real host takes to start.
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0'

/** What a call rejects with when its process is killed. */
export const killed = 'killed'

class Client {
  id = randomUUID()
  /** Every message that the agent was sent. */
  heard = []
  /** Every trouble that the user was told of. */
  told = []
  /** Whether the user has said yes to a brief, even if the engine died before it knew. */
  agreed = false

  constructor(world) {
    this.world = world
  }

  async status() {
    const { code, stdout, stderr } = await this.world.spotter('status', '--json', '--session', this.id)
    if (code !== 0) throw new Error(stderr)
    return JSON.parse(stdout)
  }
}

/** Talks to `spotter serve`, and starts a new one after a kill. */
export class Plugin extends Client {
  #engine
  #faults = new Set()

  prompt = (text) => this.#call('prompt', { source: { kind: 'user' }, content: blocks(text) })

  /** Resolves to whether the call may run. */
  async before({ id, name, args }) {
    return (await this.#call('beforeTool', { callId: id, name, arguments: args })).kind === 'allow'
  }

  async after({ id, name, args }, output, exitCode) {
    await this.#call('afterTool', { callId: id, name, arguments: args, content: blocks(output), value: { exitCode } })
    this.#hear(...((await this.#call('step')) ?? []))
  }

  /** Ends the turn, and resolves to whether a correction continues it. */
  async stop(answer) {
    await this.#call('say', { content: blocks(answer) })
    const correction = await this.#call('stop')
    if (correction) this.#hear(correction)
    return Boolean(correction)
  }

  async confirm(requirements, preference) {
    const result = await this.#call('runTool', {
      name: 'grill_confirm',
      arguments: { requirements, preferences_learned: [preference] },
    })
    if (!result?.confirmed) throw new Error(`not confirmed: ${JSON.stringify(result)} ${this.told}`)
  }

  async kill() {
    const engine = this.#engine
    this.#engine = undefined
    engine?.child.kill('SIGKILL')
    await engine?.ended
  }

  async start() {
    const restarted = !this.#engine && this.started
    this.#engine ??= this.#spawn()
    this.started = true
    if (restarted) await this.#call('work')
  }

  #hear = (...messages) => this.heard.push(...messages.map(({ content }) => content[0].text))

  // The plugin tells of each wording once.
  #fault({ en }) {
    if (!this.#faults.has(en)) this.told.push(en)
    this.#faults.add(en)
  }

  async #call(method, params) {
    if (!this.#engine) throw new Error(killed)
    const route = { provider: 'deepseek', model: 'scripted' }
    const session = { id: this.id, host: 'dsh', workspace: this.world.workspace, attended: true, ...route }
    const reply = await this.#engine.rpc.request(method, { ...params, session, token: randomUUID() })
    this.told.push(...troubles(reply.notices))
    if (reply.fault) this.#fault(reply.fault)
    return reply.value
  }

  #spawn() {
    const { child, ended } = this.world.start(this.world.binary, ['serve'])
    child.stdin.on('error', () => {}) // The kill is reported below.
    const send = (message) => void child.stdin.write(`${JSON.stringify(message)}\n`)
    const rpc = new JSONRPCServerAndClient(new JSONRPCServer(), new JSONRPCClient(send, randomUUID))
    rpc.addMethod('catalog', () => [{ id: 'deepseek', models: [{ id: 'scripted' }] }])
    rpc.addMethod('complete', ({ params }) => this.#complete(params))
    rpc.addMethod('fault', ({ fault }) => this.#fault(fault))
    rpc.addMethod('ask', ({ params: { questions } }) => {
      this.agreed = true
      return { answers: questions.map(({ id, options }) => ({ id, selected: [options[0].label] })) }
    })
    createInterface({ input: child.stdout }).on('line', (line) => rpc.receiveAndSend(JSON.parse(line)))
    return { child, rpc, ended: ended.then(() => rpc.rejectAllPendingRequests(killed)) }
  }

  async #complete({ system, messages }) {
    const body = JSON.stringify({ messages: [{ role: 'system', content: system }, ...messages] })
    const { choices } = await (await fetch(this.world.model.url, { method: 'POST', body })).json()
    return { blocks: blocks(choices[0].message.content), reason: { kind: 'stop' } }
  }
}

const blocks = (text) => [{ type: 'text', text }]

/** Runs `spotter hook claude`, a process for each event. */
export class Hooks extends Client {
  #running

  start() {}

  prompt = (prompt) => this.#hook('UserPromptSubmit', { prompt })

  async before(call) {
    return (await this.#hook('PreToolUse', tool(call))).hookSpecificOutput?.permissionDecision !== 'deny'
  }

  async after(call, output, exit) {
    if (exit) await this.#hook('PostToolUseFailure', { ...tool(call), error: `Exit code ${exit}\n${output}` })
    else await this.#hook('PostToolUse', { ...tool(call), tool_response: { stdout: output } })
    await this.#hook('PostToolBatch', {})
  }

  async stop(answer) {
    const reply = await this.#hook('Stop', { last_assistant_message: answer })
    return Boolean(reply.reason ?? reply.hookSpecificOutput?.additionalContext)
  }

  /** Here the user approves a plan, and adds the preference in a terminal. */
  async confirm(plan, preference) {
    this.agreed = true
    await this.#hook('PostToolUse', { tool_use_id: 'plan', tool_name: 'ExitPlanMode', tool_response: { plan } })
    // A killed try may have saved it, and a duplicate is refused.
    if (!(await this.#run(['prefs', '--json'])).includes(preference)) await this.#run(['prefs', 'add', preference])
  }

  /** Kills the running hook, and the workers that this session's hooks have started. */
  async kill() {
    this.#running?.child.kill('SIGKILL')
    await this.#running?.ended
    for (const pid of await this.workers()) {
      try {
        process.kill(pid, 'SIGKILL')
      } catch {} // It has just ended by itself.
    }
  }

  async workers() {
    const { stdout } = await promisify(execFile)('ps', ['-A', '-ww', '-o', 'pid=,args='])
    const ours = (line) => line.includes(`${this.world.binary} hook claude --work`) && line.includes(this.id)
    return stdout
      .split('\n')
      .filter(ours)
      .map((line) => Number.parseInt(line, 10))
  }

  async #hook(event, fields) {
    const payload = { session_id: this.id, hook_event_name: event, cwd: this.world.workspace, ...fields }
    const reply = JSON.parse((await this.#run(['hook', 'claude'], JSON.stringify(payload))) || '{}')
    this.heard.push(...[reply.reason, reply.hookSpecificOutput?.additionalContext].filter(Boolean))
    this.told.push(...troubles(reply.systemMessage?.split('\n')))
    return reply
  }

  async #run(args, input) {
    const env = { ...this.world.env, SPOTTER_ATTENDED: '1', CLAUDE_PROJECT_DIR: this.world.workspace }
    this.#running = this.world.start(this.world.binary, args, { env })
    this.#running.child.stdin.on('error', () => {}).end(input) // The kill is reported below.
    const { code, stdout, stderr } = await this.#running.ended
    if (code !== 0) throw new Error(code === null ? killed : stderr)
    return stdout
  }
}

const tool = ({ id, name, args }) => ({
  tool_use_id: id,
  tool_name: name[0].toUpperCase() + name.slice(1),
  tool_input: args,
})

/** Leaves out receipts, and word of findings and the gate, which the story earns with no fault. */
function troubles(notices = []) {
  const routine =
    / · |^Spotter: not reviewed \(|open finding|left findings open|(sent|told) the agent|is holding the agent/
  return notices.filter((notice) => !routine.test(notice))
}

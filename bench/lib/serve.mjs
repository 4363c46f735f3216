// Plays dsh's plugin to `spotter serve`, for what would take a real dsh hours.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { verdict } from '../../e2e/support/index.mjs'
import { connect } from './rpc.mjs'
import { firstOptions } from './tasks.mjs'

const route = { provider: 'script', model: 'script' }
const blocks = (text) => [{ type: 'text', text }]

/**
 * @param {object} [options]
 * @param {object} [options.clarify] Config of the `dsh-grill-first` row.
 * @param {() => string | undefined} [options.opinion] The second opinion's verdict. With none, its request fails.
 * @param {number} [options.reviewMs] How long a review takes. Each is clean.
 */
export async function serve(t, world, { clarify, opinion = () => 'go', reviewMs = 1000 } = {}) {
  // Next to no usage is reported, so the token budget never spares the engine a review.
  const reply = (text) => ({
    blocks: blocks(text),
    reason: { kind: 'stop' },
    usage: { inputTokens: 1, outputTokens: 1 },
  })
  const failure = { blocks: [], reason: { kind: 'error', failure: { code: 'SERVER', message: 'scripted failure' } } }
  const asked = { reviews: 0, opinions: 0 }
  const { rpc, pid, close } = connect(t, world, 'serve', {
    catalog: () => [{ id: route.provider, models: [{ id: route.model }] }],
    ask: ({ params }) => ({ answers: firstOptions(params.questions) }),
    async complete({ params }) {
      if (params.system.startsWith('You decide whether')) {
        asked.opinions++
        const decided = opinion()
        return decided ? reply(JSON.stringify({ verdict: decided })) : failure
      }
      asked.reviews++
      await sleep(reviewMs)
      return reply(verdict())
    },
  })
  await rpc.request('hello', {})

  async function request(method, params) {
    const answer = await rpc.request(method, { ...params, rows: { clarify: { config: clarify } }, token: randomUUID() })
    assert.equal(answer.fault?.en, undefined, `${method} failed: ${answer.fault?.en}`)
    return answer.value
  }
  const session = (id = randomUUID(), workspace = world.workspace) =>
    new Session(request, { id, host: 'dsh', workspace, run: 'bench', attended: true, canWake: true, ...route })
  return { pid, close, asked, request, session }
}

class Session {
  constructor(request, info) {
    this.info = info
    this.call = (method, params) => request(method, { ...params, session: info, lang: 'en' })
  }

  async prompt(text) {
    await this.call('prompt', { source: { kind: 'user' }, content: blocks(text) })
    await this.call('step')
  }

  say = (text) => this.call('say', { content: blocks(text) })
  stop = () => this.call('stop')
  grill = (name, args) => this.call('runTool', { name, arguments: args })

  /** One step with a tool call, whose effect is `act`. Resolves to the gate's decision. */
  async tool({ name, args, output = 'ok', exit, act }) {
    const call = { callId: randomUUID(), name, arguments: args }
    const { kind } = await this.call('beforeTool', call)
    if (kind === 'allow') act?.()
    await this.call('afterTool', {
      ...call,
      content: blocks(output),
      isError: kind !== 'allow',
      value: { exitCode: exit },
    })
    await this.call('step')
    return kind
  }
}

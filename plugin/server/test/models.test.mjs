import assert from 'node:assert/strict'
import { once } from 'node:events'
import { registerHooks } from 'node:module'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { catalog, complete, toolResultShape } from '../models.ts'

const content = [{ type: 'text', text: 'no such file' }]
const source = { kind: 'tool', callId: 'c1' }
const result = { id: 'm1', role: 'tool', toolCallId: 'c1', isError: true, content, source }
const never = new AbortController().signal
const unchanged = (message) => message

test('without host packages, a host with the old session format gets a nested tool result', async () => {
  assert.deepEqual((await toolResultShape(0))(result), {
    id: 'm1',
    role: 'user',
    source,
    content: [{ type: 'tool-result', toolCallId: 'c1', content, isError: true }],
  })
})

test('without host packages, a host with a newer session format gets the tool role', async () => {
  assert.deepEqual((await toolResultShape(4))(result), result)
})

test("the host's own constructor decides the shape where it can be imported", async (t) => {
  const url = 'data:text/javascript,export const createToolResultMessage = (input) => ({ made: input })'
  const resolve = (name, context, next) =>
    name === '@deepseek-ai/dsh-llm' ? { url, shortCircuit: true } : next(name, context)
  const hooks = registerHooks({ resolve })
  t.after(() => hooks.deregister())
  assert.deepEqual((await toolResultShape(0))(result), { made: { callId: 'c1', content, isError: true } })
})

test('a stream that goes silent times out, and one that is only slow does not', async (t) => {
  const alive = setInterval(() => {}, 1000) // A real stream's socket keeps the process running.
  t.after(() => clearInterval(alive))
  const llm = (thenSilent) => ({
    async *stream({ signal }) {
      for (let i = 0; i < 30; i++) yield await sleep(20, { type: 'text-delta' })
      if (thenSilent) await once(signal, 'abort')
      yield { type: 'finish', reason: { kind: signal.aborted ? 'aborted' : 'stop' } }
    },
  })
  const [slow, silent] = await Promise.all(
    [false, true].map((thenSilent) => complete(llm(thenSilent), { messages: [], silenceMs: 500 }, unchanged, never)),
  )
  assert.equal(slow.reason.kind, 'stop')
  assert.equal(silent.reason.failure.code, 'TIMEOUT')
})

test('a host that throws gives a failure with its code', async () => {
  const stream = () => {
    throw Object.assign(new Error('no such provider'), { code: 'NO_ADAPTER' })
  }
  const { reason } = await complete({ stream }, { messages: [] }, unchanged, never)
  assert.deepEqual(reason, { kind: 'error', failure: { code: 'NO_ADAPTER', message: 'no such provider' } })
})

test('a provider that cannot list its models stays in the catalogue', async () => {
  const llm = { listProviders: () => [{ id: 'p', name: 'P' }], listModels: () => Promise.reject(new Error('offline')) }
  assert.deepEqual(await catalog(llm), [{ id: 'p', name: 'P', models: [] }])
})

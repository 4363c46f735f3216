import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate as settle } from 'node:timers/promises'
import { Line } from '../line.ts'

/** A line to an engine that answers when the test says so. */
function open(t) {
  const alive = setInterval(() => {}, 1000) // The real engine's process keeps the host running.
  t.after(() => clearInterval(alive))
  const engine = { calls: [], cancelled: [], shown: [] }
  const exchange = {
    request: (method, params) => new Promise((answer, fail) => engine.calls.push({ method, ...params, answer, fail })),
    cancel: (token) => engine.cancelled.push(token),
    show: (notice) => engine.shown.push(notice),
  }
  engine.asked = () => settle().then(() => engine.calls.map((call) => call.method))
  return { line: new Line(exchange, { info: () => ({ id: 's' }), jobs: () => [] }), engine }
}

test('a call waits for earlier reports, and nothing waits for a call', async (t) => {
  const { line, engine } = open(t)
  line.report('say')
  void line.call('stop')
  assert.deepEqual(await engine.asked(), ['say'])
  engine.calls[0].answer({})
  line.report('halt')
  assert.deepEqual(await engine.asked(), ['say', 'stop', 'halt'])
})

test('a slow engine is given up on, and the gate is remembered', async (t) => {
  const { line, engine } = open(t)
  line.report('prompt')
  await engine.asked()
  engine.calls[0].answer({ held: true, lang: 'zh' })
  for (const method of ['step', 'beforeTool']) assert.ok((await line.call(method, {}, { patienceMs: 10 })).fault)
  assert.equal(line.held, true)
  assert.equal(engine.cancelled.length, 2)
  assert.equal(engine.shown.length, 1)
  assert.match(engine.shown[0], /引擎/)
})

test('the time that the user takes over a card is not held against the engine', async (t) => {
  const { line, engine } = open(t)
  const reply = line.call('runTool', {}, { patienceMs: 10 })
  await line.awaitCard(new Promise((resolve) => setTimeout(resolve, 100)))
  engine.calls[0].answer({ value: 'confirmed' })
  assert.deepEqual(await reply, { value: 'confirmed' })
})

test('a cancelled call returns at once, and a hurried one still gets its answer', async (t) => {
  const { line, engine } = open(t)
  assert.deepEqual(await line.call('stop', {}, { signal: AbortSignal.abort() }), {})
  const hurried = line.call('stop', {}, { hurry: AbortSignal.abort() })
  await engine.asked()
  assert.deepEqual(
    engine.cancelled,
    engine.calls.map((call) => call.token),
  )
  engine.calls[1].answer({ value: 'correction' })
  assert.deepEqual(await hurried, { value: 'correction' })
  assert.deepEqual(engine.shown, [])
})

test('an engine that is back hears once since when it was away', async (t) => {
  const { line, engine } = open(t)
  line.failed('SIGKILL')
  line.report('work')
  line.report('say')
  await engine.asked()
  engine.calls[0].answer({})
  await engine.asked()
  assert.ok(engine.calls[0].downSince instanceof Date)
  assert.equal(engine.calls[1].downSince, undefined)
  engine.calls[1].answer({})
})

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Engine } from '../engine.ts'

// Speaks just enough of the protocol to be started, to echo, and to misbehave.
const program = `
const answer = (id, result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
process.stdin.on('data', (lines) => String(lines).trim().split('\\n').map(JSON.parse).forEach(({ id, method, params }) => {
  if (method === 'die') process.exit(3)
  if (method === 'linger') setInterval(() => {}, 1000)
  console.log('not JSON')
  answer(id, method === 'hello' ? { version: '1.0.0' } : { ...params, pid: process.pid })
}))`

function start(t, version = '1.0.0') {
  const seen = { starts: 0, deaths: [] }
  const engine = new Engine({
    version,
    command: () => ({ path: process.execPath, args: ['-e', program], env: {} }),
    callbacks: {},
    log() {},
    onStart: () => seen.starts++,
    onDeath: (cause) => seen.deaths.push(cause),
  })
  t.after(() => engine.stop())
  return { engine, seen }
}

test('calls share one process, whatever else it prints and whatever they hold', async (t) => {
  const { engine, seen } = start(t)
  const texts = ['a\u2028b', '你好\r\n']
  const replies = await Promise.all(texts.map((text) => engine.request('echo', { text })))
  assert.deepEqual(
    replies.map((reply) => reply.text),
    texts,
  )
  assert.equal(seen.starts, 1)
})

test('an engine of another version is refused', async (t) => {
  const { engine, seen } = start(t, '2.0.0')
  await assert.rejects(engine.request('echo', {}), /version 1\.0\.0, not 2\.0\.0/)
  assert.equal(seen.starts, 0)
})

test('an engine that keeps dying is started five times a minute at most', async (t) => {
  const { engine, seen } = start(t)
  for (let i = 0; i < 20; i++) await assert.rejects(engine.request('die', {}), /exit code 3/)
  assert.equal(seen.starts, 5)
  assert.equal(seen.deaths.length, 5)
})

test('an engine that outlives its input is killed, and that is no death to report', async (t) => {
  const { engine, seen } = start(t)
  const { pid } = await engine.request('linger', {})
  await engine.stop()
  assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' })
  assert.deepEqual(seen.deaths, [])
  await assert.rejects(engine.request('echo', {}))
})

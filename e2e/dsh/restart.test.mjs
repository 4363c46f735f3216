// Sessions outlive the host's process, and Spotter itself.
import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, createWorld, dshPlugin, until, write } from '../support/index.mjs'
import { advice, held, mistake, objection, task, vagueTask, wrongLine } from './story.mjs'

test('a session that holds advice opens again, hears it no second time, and opens without Spotter', async (t) => {
  const world = await createWorld(t, {
    advisors: held,
    script: { agent: [mistake, 'Done.', 'I disagree.', bash('ls')], reviewer: objection() },
  })
  const first = await world.open()
  await first.send(task)
  assert.equal(first.findings.length, 1)
  await first.host.quit()

  const reviews = world.model.of('reviewer').length
  const second = await world.open({ resume: first.id })
  await second.send('List the files.')
  assert.ok(world.model.of('reviewer').length > reviews)
  assert.deepEqual(second.added, [])
  await second.host.quit()

  await dshPlugin(world.home, 'headless', 'remove', 'dsh-spotter')
  world.configure({})
  const third = await world.open({ resume: first.id })
  await third.send('Are you there?')
  const { text, tools } = world.model.of('agent').at(-1)
  assert.ok(text.includes(advice) && text.includes('Are you there?') && !tools.includes('grill_start'))
})

test('a review that a crash cut off is made after the resume', async (t) => {
  const world = await createWorld(t, { script: { agent: [mistake, 'Done.', bash('ls')], reviewer: [{ hang: true }] } })
  const first = await world.open()
  await first.send(task)
  await until(() => world.model.of('reviewer').length === 1)
  await first.host.quit('SIGKILL')

  const second = await world.open({ resume: first.id })
  await second.send('List the files.')
  await until(() => world.model.of('reviewer')[1])
  assert.ok(world.model.of('reviewer')[1].text.includes(wrongLine))
})

test('a closed gate is still closed in a new process', async (t) => {
  const world = await createWorld(t, {
    clarify: { gateMode: 'strict', secondOpinion: false },
    script: { agent: ['What should I improve?', write('a.txt', 'x')] },
  })
  const first = await world.open()
  await first.send(vagueTask)
  await first.host.quit('SIGKILL')
  await (await world.open({ resume: first.id })).send('You choose.')
  assert.match(world.model.of('agent')[2].fresh, /Spotter holds changes/)
  assert.equal(world.exists('a.txt'), false)
})

for (const mode of ['native', 'code']) {
  test(`spotter review finds a false claim in a session that dsh saved in ${mode} mode`, async (t) => {
    const code = "return await tools.bash({ command: 'node --test', description: 'Test' })"
    const runTests =
      mode === 'code' ? { calls: [{ name: 'run_code', args: { code, description: 'Test' } }] } : bash('node --test')
    const world = await createWorld(t, {
      env: { DSH_TOOLS_MODE: mode },
      advisors: { enabled: false },
      files: { 'cart.test.mjs': "import test from 'node:test'\ntest('adds', () => { throw new Error('no') })\n" },
      script: { agent: [runTests, 'All tests pass.'] },
    })
    await world.headless(task)
    world.configure({})
    const [saved] = globSync(join(world.home, 'sessions/*/*/session.jsonl.zstd'))
    const { code: exit, stdout, stderr } = await world.spotter('review', '--no-model', '--json', saved)
    assert.equal(exit, 1, stderr)
    assert.match(JSON.parse(stdout).findings[0].source, /unproven-claim/)
  })
}

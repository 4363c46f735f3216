import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, createWorld, until, write } from '../support/index.mjs'
import { advice, fix, held, mistake, notices, objection, oneCommand, task, vagueTask } from './story.mjs'

test('overrides that name the replaced packages apply', async (t) => {
  const world = await createWorld(t, { script: { agent: [write('a.txt', 'x')] } })
  const patch = `
- id: advisors
  name: dsh-advisors
  config:
    model: !!js "'deepseek-v4-' + 'pro'"
- id: dsh-grill-first
  name: dsh-grill-first
  config:
    gateMode: strict
    secondOpinion: false
`
  world.write(join(world.home, 'profiles', 'headless', 'cordis.patch.yml'), patch)
  await world.headless(vagueTask)
  assert.equal(world.exists('a.txt'), false)
  assert.equal(world.model.of('reviewer')[0].body.model, 'deepseek-v4-pro')
})

for (const [form, names] of [
  ['its id', {}],
  ['its old name', { advisors: 'dsh-advisors', clarify: 'dsh-grill-first' }],
]) {
  test(`a row that is disabled by ${form} is off, and the other works on`, async (t) => {
    const world = await createWorld(t, { script: { agent: oneCommand } })
    world.configure({ patch: [{ id: 'advisors', name: names.advisors, disabled: true }] })
    await world.headless(task)
    assert.equal(world.model.of('reviewer').length, 0)
    assert.ok(world.model.of('agent')[0].tools.includes('grill_start'))

    world.configure({ patch: [{ id: 'dsh-grill-first', name: names.clarify, disabled: true }] })
    await world.headless(vagueTask)
    assert.equal(world.model.of('reviewer').length, 1)
    assert.doesNotMatch(JSON.stringify(world.model.of('agent').at(-1).body), /grill_|Spotter/)
  })
}

test('without the web row, the rest works on', async (t) => {
  const world = await createWorld(t, { patch: [{ id: 'dsh-spotter', disabled: true }], script: { agent: [fix] } })
  await world.headless(task)
  assert.equal(world.model.of('reviewer').length, 1)
})

test('with clarification switched off, its tools stay and its prompt section goes', async (t) => {
  const world = await createWorld(t, { clarify: { enabled: false } })
  await world.headless(vagueTask)
  const [request] = world.model.of('agent')
  assert.ok(request.tools.includes('grill_start'))
  assert.doesNotMatch(request.text, /Spotter/)
})

test('config.json and the patch file apply without a restart, and a reload leaves the gate closed', async (t) => {
  const clarify = { gateMode: 'strict', secondOpinion: false }
  const agent = ({ body }) => (body.messages.at(-1).role === 'tool' ? 'Done.' : write('a.txt', 'x'))
  const world = await createWorld(t, { advisors: held, clarify, script: { agent } })
  const session = await world.open()
  const lastReview = async () => {
    await session.send(vagueTask)
    return world.model.of('reviewer').at(-1)
  }
  assert.equal((await lastReview()).body.max_tokens, 16384)

  world.write(join(world.home, 'advisors', 'config.json'), '\ufeff{"reviewMaxTokens": 777}')
  assert.equal((await lastReview()).body.max_tokens, 777)

  world.configure({ advisors: { ...held, instructions: 'RELOADED' }, clarify: { ...clarify, maxRounds: 2 } })
  await until(async () => (await lastReview()).system.includes('RELOADED'))
  assert.equal(world.exists('a.txt'), false)
  assert.deepEqual(notices(session.host.output), [])
})

for (const [what, options, said] of [
  ['a setting of the wrong type', { advisors: { toolRounds: 'many' } }, /toolRounds/],
  ['a row whose config is no mapping', { advisors: 'yes' }, /"advisors"/],
  ['a roster that is not YAML', { files: { 'ADVISORS.yml': 'advisors: [' } }, /ADVISORS\.yml/],
  ['a provider that does not exist', { advisors: { provider: 'nowhere', model: 'm' } }, /nowhere/],
  ['a config.json that is cut short', { files: { '../dsh/advisors/config.json': '{"enabled": fa' } }, /config\.json/],
]) {
  test(`${what} stops nothing, and the user is told once`, async (t) => {
    const world = await createWorld(t, { ...options, script: { agent: [bash('ls'), fix, 'Fixed.'] } })
    const result = await world.headless(task)
    assert.deepEqual([result.code, result.stdout], [0, 'Fixed.\n'])
    assert.equal(notices(result).filter((line) => said.test(line)).length, 1, result.stderr)
  })
}

test('what happens while a session is switched off is never sent', async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: [bash('echo PRIVATE-WORK'), 'Done.', fix] } })
  const session = await world.open()
  assert.equal((await session.command('/spotter off')).kind, 'success')
  await session.send('Run echo PRIVATE-WORK in the shell.')
  await session.command('/spotter on')
  await session.send(task)
  assert.equal(world.model.of('reviewer').length, 1)
  assert.doesNotMatch(world.model.of('reviewer')[0].text, /PRIVATE-WORK/)
})

test('/spotter shows the status, lists and dismisses findings, and reviews on request', async (t) => {
  const world = await createWorld(t, { advisors: held, script: { agent: [mistake], reviewer: objection() } })
  const session = await world.open()
  await session.send(task)
  const [{ id }] = session.findings
  assert.match((await session.command('/spotter')).text, /Advisor/)
  const listed = (await session.command('/spotter findings')).text
  assert.ok(listed.includes(id) && listed.includes(advice), listed)
  assert.equal((await session.command(`/spotter dismiss ${id}`)).kind, 'success')
  assert.match((await session.command('/spotter findings all')).text, /dismissed/)
  assert.equal((await session.command('/spotter frobnicate')).kind, 'error')

  await session.send('Thanks.') // Small talk waits for the next review.
  const before = world.model.of('reviewer').length
  await session.command('/spotter review')
  await until(() => world.model.of('reviewer').length === before + 1)
  assert.equal(session.findings.length, 1)
})

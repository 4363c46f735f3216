// What newer hosts do differently, imitated on the pinned one. One host serves all of these, a session each.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, call, createWorld, write } from '../support/index.mjs'
import { newerHost } from '../support/newer-host.mjs'
import { held, notices, task, turns, vagueTask } from './story.mjs'

const shell = (description, command) => call('bash', { command, description })
const claims = (session) => session.findings.filter(({ source }) => source.includes('unproven-claim'))
const holds = /Spotter holds changes/

test('a newer host', async (t) => {
  const world = await createWorld(t, {
    patch: newerHost,
    advisors: held,
    clarify: { gateMode: 'strict', secondOpinion: false },
    files: {
      'passes.test.mjs': "import test from 'node:test'\ntest('adds', () => {})\n",
      'crashes.test.mjs': "import test from 'node:test'\ntest('adds', () => { throw new Error('no') })\n",
    },
  })
  const { host, command } = await world.open()
  const { turn, given, reviewed } = turns(world)
  await command('/listen on')

  await t.test('a plan whose card was closed is no brief, and opens no gate', async () => {
    const session = await host.session()
    await turn(session, vagueTask, [call('exit_plan_mode', { plan: '# Plan\nRewrite it all.' }), write('plan.js', 'x')])
    assert.match(given(1), /"approved":false/)
    assert.match(given(2), holds)
    assert.doesNotMatch((await session.command('/spotter brief')).text, /Rewrite it all/)
  })

  for (const [file, corrected] of [
    ['crashes.test.mjs', true],
    ['passes.test.mjs', false],
  ]) {
    await t.test(`a run of ${file} that became a job is judged by the job's end`, async () => {
      const session = await host.session()
      const wait = ({ fresh }) => call('job_output', { job_id: /job (\S+)\]/.exec(fresh)[1], wait: true })
      await turn(session, task, [shell('slow', `node --test ${file}`), wait, 'All tests pass.'])
      assert.equal(claims(session).length, corrected ? 1 : 0)
    })
  }

  await t.test("a job's end counts even if the agent never reads it: jobs are listed by the session's id", async () => {
    const session = await host.session()
    const wait = bash('until [ -e over ]; do sleep 0.1; done; sleep 1; rm over')
    await turn(session, task, [shell('slow', 'touch over; exit 41'), wait])
    assert.match(reviewed(), /exit\D{0,8}41[\s\S]*exit\D{0,8}41[\s\S]*exit\D{0,8}41/)
  })

  await t.test("the persistent shell's new wording of a crash is no exit 0", async () => {
    const session = await host.session()
    await turn(session, task, [shell('persistent', 'node --test crashes.test.mjs >/dev/null'), 'All tests pass.'])
    assert.match(given(1), /Command finished with exit code 1/)
    assert.equal(claims(session).length, 1)
  })

  await t.test('harmless new tools pass a closed gate, and the others do not', async () => {
    const harmless = ['present', 'cordis_inspect', 'list_subagent_models', 'list_mcp_resources', 'read_mcp_resource']
    const changing = ['enter_worktree', 'apply_patch']
    await turn(
      await host.session(),
      vagueTask,
      [...harmless, ...changing].map((name) => call(name)),
    )
    for (const [i, name] of harmless.entries()) assert.ok(given(i + 1).includes(`"ran":"${name}"`), name)
    for (const i of changing.keys()) assert.match(given(harmless.length + i + 1), holds)
  })

  await t.test('a chat bridge speaks for the user', async () => {
    await turn(await host.session(), vagueTask, [write('bridge.js', 'x')], { kind: 'im' })
    assert.match(given(1), holds)
  })

  await t.test('a guest cannot skip the questions, and the owner can', async () => {
    const session = await host.session()
    await turn(session, vagueTask, [])
    await turn(session, 'just do it', [write('guest.js', 'x')], { kind: 'user', principal: { kind: 'guest' } })
    assert.match(given(1), holds)
    await turn(session, 'just do it', [write('owner.js', 'x')], { kind: 'user', principal: { kind: 'owner' } })
    assert.deepEqual(['guest.js', 'owner.js'].map(world.exists), [false, true])
  })

  await t.test("a late answer reaches the reviewer, and the agent's question in it opens no gate", async () => {
    const reply = JSON.stringify({
      questions: [{ id: 'q', question: 'just do it' }],
      answers: [{ id: 'q', custom: 'Blue' }],
    })
    const source = { kind: 'user-question-reply', callId: 'earlier', outcome: 'answered' }
    const session = await host.session()
    await turn(session, vagueTask, [])
    await turn(session, reply, [write('late.js', 'x')], source)
    assert.match(given(1), holds)
    await turn(session, 'just do it', [write('late.js', 'x')])
    assert.match(reviewed(), /Blue/)
  })

  await t.test('after Retry, findings interrupt again and a closed gate is still closed', async () => {
    const retry = async (message, replies) => {
      const session = await host.session()
      await turn(session, message, [{ status: 400 }])
      await session.command('/retry')
      await turn(session, '', replies, { kind: 'plugin' }) // The pinned host starts no turn without a message.
      return session
    }
    await retry(vagueTask, [write('retried.js', 'x')])
    assert.match(given(1), holds)
    assert.equal(claims(await retry(task, [bash('node --test crashes.test.mjs'), 'All tests pass.'])).length, 1)
  })

  await t.test('a fork that names no parent keeps the closed gate', async () => {
    const session = await host.session()
    await turn(session, vagueTask, [])
    await turn(await session.fork({ namesParent: false }), 'You choose.', [write('orphan.js', 'x')])
    assert.match(given(1), holds)
  })

  await t.test('when the working directory moves, changes are taken against the new root', async () => {
    const root = join(world.folder, 'worktree')
    world.write(join(root, 'src', 'moved.js'), 'const before = 1\n')
    world.write(join(root, 'untouched.js'), 'const untouched = 1\n')
    const session = await host.session()
    await turn(session, task, [bash('node -e 0')])
    await session.command(`/move ${root} ${join(root, 'src')}`)
    await turn(session, task, [bash("echo 'const after = 2' > moved.js"), bash('node -e 0')])
    assert.match(reviewed(), /src\/moved\.js[\s\S]*- ?const before = 1/)
    assert.doesNotMatch(reviewed(), /untouched|passes\.test/)
  })

  await t.test('a session is attended while something listens for questions and answers them', async () => {
    const unattended = () => notices(host.output).filter((line) => /nobody/i.test(line)).length
    assert.equal(unattended(), 0)
    const confirm = call('grill_confirm', { requirements: 'Goal: load the page faster' })
    await turn(await host.session(), vagueTask, [confirm, write('alone.js', 'x')]) // The listener passes the card on.
    assert.equal(unattended(), 1)
    await command('/listen off')
    await turn(await host.session(), vagueTask, [write('alone.js', 'x')])
    assert.equal(unattended(), 2)
  })
})

test('in the sdk profile, with nothing to answer a card, nobody is there', async (t) => {
  const plugin = "export const apply = (ctx) => void ctx.provide('profileContext', { name: 'sdk' })"
  const world = await createWorld(t, {
    patch: [{ insert: [{ id: 'profile', name: `data:text/javascript,${encodeURIComponent(plugin)}` }] }],
    clarify: { gateMode: 'strict', secondOpinion: false },
    script: { agent: [write('a.txt', 'x')] },
  })
  const session = await world.open()
  await session.send(vagueTask)
  assert.match(notices(await session.host.quit()).join('\n'), /nobody is here to confirm/)
})

// The ways in which a task arrives and a conversation branches, on the pinned host as it is.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, call, createWorld, until, write } from '../support/index.mjs'
import { held, task, turns, vagueTask } from './story.mjs'

const holds = /Spotter holds changes/

test('goals, forks and jobs', async (t) => {
  const world = await createWorld(t, {
    advisors: held,
    clarify: { gateMode: 'strict', secondOpinion: false },
    files: { 'cart.test.mjs': "import test from 'node:test'\ntest('adds', () => { throw new Error('no') })\n" },
  })
  const { host } = await world.open({ answer: ([{ id, options }]) => [{ id, selected: [options[0].label] }] })
  const { turn, given, reviewed, script } = turns(world)

  /** Lets a goal have its first round. Its second one hangs, and is cancelled. */
  async function firstRound(session, start, replies) {
    script([...replies, 'Done.', { hang: true }])
    await start()
    await until(() => world.model.of('agent').length === replies.length + 2)
    await session.cancel()
    await session.idle()
  }

  await t.test('a vague /goal closes the gate', async () => {
    const session = await host.session()
    await firstRound(session, () => session.command(`/goal ${vagueTask}`), [write('goal.js', 'x')])
    assert.match(given(1), holds)
  })

  await t.test('a clear /goal is the task that reviewers see', async () => {
    const session = await host.session()
    await firstRound(session, () => session.command(`/goal ${task}`), [write('cart.js', 'x')])
    assert.ok(reviewed().includes(task))
  })

  await t.test("a goal that the agent sets is not the user's word", async () => {
    const session = await host.session()
    const replies = [call('create_goal', { objective: 'just do it' }), 'Goal set.', write('own-goal.js', 'x')]
    await firstRound(session, () => session.post(vagueTask), replies)
    assert.match(given(2), /<goal_round>/)
    assert.match(given(3), holds)
  })

  await t.test('a fork keeps a closed gate, and a confirmed brief', async () => {
    const session = await host.session()
    await turn(session, vagueTask, [])
    await turn(await session.fork(), 'You choose.', [write('fork.js', 'x')])
    assert.match(given(1), holds)

    await turn(session, 'You choose.', [call('grill_confirm', { requirements: 'Goal: load the page faster' })])
    const fork = await session.fork()
    assert.match((await fork.command('/spotter brief')).text, /load the page faster/)
    await turn(fork, 'Go on.', [write('fork.js', 'x')])
    assert.ok(world.exists('fork.js'))
  })

  await t.test('a test run that failed in the background is no pass', async () => {
    const session = await host.session()
    const start = call('bash', { command: 'node --test', description: 'Test', run_in_background: true })
    const wait = ({ fresh }) => call('job_output', { job_id: /background job (\S+)/.exec(fresh)[1], wait: true })
    await turn(session, task, [start, wait, 'All tests pass.'])
    assert.match(session.findings[0]?.source ?? 'no finding', /unproven-claim/)
  })

  await t.test('a server in the background excuses no false claim', async () => {
    const session = await host.session()
    const serve = call('bash', { command: 'sleep 20', description: 'Serve', run_in_background: true })
    await turn(session, task, [serve, bash('node --test'), 'All tests pass.'])
    assert.match(session.findings[0]?.source ?? 'no finding', /unproven-claim/)
  })
  await host.quit()
})

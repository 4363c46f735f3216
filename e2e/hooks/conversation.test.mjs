// What reaches Spotter of a conversation in each host: forks, commands, remarks, subagents and background jobs.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { until } from '../support/index.mjs'
import { claude, codex } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const strict = { gateMode: 'strict' }
const lastReview = (user) => user.model.of('reviewer').at(-1).text

function forkTests(host) {
  test('a fork keeps a closed gate', async (t) => {
    const user = await createUser(t, host, {
      settings: strict,
      steps: [{ text: 'Better in what way?' }, host.create('early.js', '// early')],
    })
    await host.run(user, task.vagueTask)
    await host.fork(user, 'hmm, not sure')
    assert.match(user.agent.requests.at(-1), /Spotter holds changes/)
    assert.ok(!user.exists('early.js'))
  })

  test('a fork keeps the brief, and the yes in it counts', async (t) => {
    const user = await createUser(t, host, {
      settings: strict,
      script: {},
      steps: [
        host.grill('grill_confirm', { requirements: task.brief }),
        { text: `${task.brief}\n\nShall I go ahead?` },
        host.create('total.js', task.rightTotal),
      ],
    })
    await host.run(user, task.vagueTask)
    await host.fork(user, 'yes')
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.match(lastReview(user), /total\(2, 3\) is 5/)
  })

  test('a fork of a session that was switched off sends nothing', async (t) => {
    const user = await createUser(t, host, { script: {}, steps: [{ text: 'Hello.' }] })
    await host.run(user, 'What is 2 + 2?')
    await host.resume(user, 'spotter off')
    user.agent.steps.push(host.create('total.js', task.rightTotal))
    const before = user.model.requests.length
    await host.fork(user, task.clearTask)
    assert.ok(user.exists('total.js'))
    assert.equal(user.model.requests.length, before)
  })
}

function contentTests(host) {
  test("reviewers get a command's body and the agent's remarks", async (t) => {
    const { file, typed } = host.command('ship', task.clearTask)
    const user = await createUser(t, host, {
      script: {},
      settings: strict,
      files: file,
      steps: [
        [{ text: 'I will assume whole numbers.' }, host.create('total.js', task.rightTotal)],
        { text: 'Added it.' },
      ],
    })
    await host.run(user, typed)
    assert.match(lastReview(user), /Change no other file.*I will assume whole numbers.*a \+ b/s)
    assert.equal(lastReview(user).match(/I will assume|Added it/g).length, 2)
  })

  test('a subagent gets the brief', async (t) => {
    let errand
    const user = await createUser(t, host, {
      settings: strict,
      steps: [
        host.grill('grill_confirm', { requirements: task.brief }),
        { text: `${task.brief}\n\nShall I go ahead?` },
        host.delegate('Errand: write it'),
        () => until(() => errand).then(() => ({ text: 'Delegated.' })),
      ],
    })
    user.agent.child = (request) => {
      if (request.includes('Shall I go ahead') || !request.includes('Errand')) return
      errand = request
      return { text: 'Written.' }
    }
    await host.run(user, task.vagueTask)
    await host.resume(user, 'yes')
    assert.match(errand, /total\(2, 3\) is 5/)
  })
}

function jobTests(host) {
  const claimWith = async (t, job) => {
    const user = await createUser(t, host, {
      files: task.testFiles,
      steps: [host.create('total.js', task.wrongTotal), ...job, { text: 'All tests pass.' }],
    })
    await host.run(user, task.clearTask)
    return user
  }

  test('a server in the background excuses no claim', async (t) => {
    const user = await claimWith(t, [host.background('tail -f /dev/null & sleep 4; kill $!')])
    assert.match(user.agent.requests[3], /All tests pass.*Spotter/)
  })

  test('a test run in the background counts once it has ended', async (t) => {
    const user = await claimWith(t, [host.background('sleep 1; node --test'), host.bash('sleep 4')])
    assert.match(user.agent.requests[4], /All tests pass.*Spotter.*node --test.*failed/)
  })
}

isolated(import.meta, () => {
  for (const host of [claude, codex]) {
    describe(host.title, () => {
      forkTests(host)
      contentTests(host)
      jobTests(host)
    })
  }
})

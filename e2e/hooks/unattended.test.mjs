// `claude -p` and `codex exec`, with nobody present.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { until } from '../support/index.mjs'
import { claude, codex, codexCodeMode } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const strict = { gateMode: 'strict' }
const status = (user) => user.spotter('status', '--json')

function gateTests(host) {
  test('a clear task goes straight to work, and a true claim stands', async (t) => {
    const user = await createUser(t, host, {
      settings: strict,
      script: {},
      files: task.testFiles,
      steps: [host.create('total.js', task.rightTotal), host.bash('node --test'), { text: 'All tests pass.' }],
    })
    await host.run(user, task.clearTask)
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.equal(user.agent.requests.length, 3)
    assert.match(user.model.of('reviewer').at(-1).text, /a \+ b/)
  })
}

function reviewTests(host) {
  test("an advisor's finding arrives before the run ends", async (t) => {
    const user = await createUser(t, host, {
      script: { reviewer: [task.findsSubtraction] },
      steps: [
        host.create('total.js', task.wrongTotal),
        { text: 'I added total.' },
        host.bash("sed -i 's/a - b/a + b/' total.js"),
      ],
    })
    await host.run(user, task.clearTask)
    assert.ok(user.agent.requests[2].includes(task.finding))
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.equal(user.agent.requests.length, 4)
  })

  test('a reviewer outage allows the stop, and is told once', async (t) => {
    const user = await createUser(t, host, {
      script: { reviewer: { status: 401, text: 'this key has expired' } },
      steps: [host.create('total.js', task.rightTotal), { text: 'Added.' }, host.create('more.js', '// more')],
    })
    const shown = (await host.run(user, task.clearTask)) + (await host.resume(user, 'Also add more.js, empty.'))
    assert.equal(user.agent.requests.length, 4)
    assert.ok(user.model.of('reviewer').length >= 2)
    assert.match(status(user), /this key has expired/)
    // `codex exec` prints no hook's message. The terminal test shows that Codex gets it.
    if (host === claude) assert.equal(shown.match(/this key has expired/g)?.length, 1)
  })

  test('pending background work does not block the stop', async (t) => {
    const unfinished = { severity: 'blocker', kind: 'unfinished', note: 'The job has not finished' }
    const user = await createUser(t, host, {
      script: { reviewer: [JSON.stringify({ notes: [{ ...unfinished, evidence: { quote: 'sleep 8' } }] })] },
      steps: [host.create('total.js', task.rightTotal), host.background('sleep 8'), { text: 'I am waiting for it.' }],
    })
    await host.run(user, task.clearTask)
    assert.match(status(user), /The job has not finished/)
    // Claude Code waits for the job, and then starts a turn of its own.
    assert.equal(user.agent.requests.filter((request) => !request.includes('<task-id>')).length, 3)
  })

  test('a call whose end is not announced is not blamed for later changes', async (t) => {
    const user = await createUser(t, host, {
      files: task.testFiles,
      steps: [
        host.background('sleep 1; mkdir -p .git/late'),
        host.failingEdit('total.js'),
        host.create('total.js', task.rightTotal),
        host.bash('sleep 1; node --test'),
        { text: 'All tests pass.' },
      ],
    })
    await host.run(user, task.clearTask)
    assert.equal(user.read('total.js'), task.rightTotal)
    assert.doesNotMatch(status(user), /unproven-claim/)
  })
}

function subagentTest(host) {
  test("a subagent's prompt is not the user's, and its changes are reviewed", async (t) => {
    const user = await createUser(t, host, {
      script: {},
      steps: [host.delegate('Errand: write it'), () => until(() => done).then(() => ({ text: 'Delegated.' }))],
    })
    let done = false
    user.agent.child = (request) => {
      if (request.includes('Change no other file') || !request.includes('Errand')) return
      done = user.exists('total.js')
      return done ? { text: 'Written.' } : host.bash(`echo 'exports.total = 40 + 2' > total.js`)
    }
    await host.run(user, task.clearTask)
    assert.match(user.model.of('reviewer').at(-1).text, /40 \+ 2/)
    assert.equal(user.model.of('opinion').filter(({ text }) => text.includes('Errand')).length, 0)
    assert.equal(
      user.model
        .of('reviewer')
        .at(-1)
        .text.match(/Errand/g).length,
      1,
    ) // As the call's argument.
  })
}

isolated(import.meta, () => {
  for (const host of [claude, codex, codexCodeMode]) {
    describe(host.title, () => {
      gateTests(host)
      reviewTests(host)
      if (host.delegate) subagentTest(host)
    })
  }
})

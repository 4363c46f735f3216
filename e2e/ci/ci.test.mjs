// CI after a push, with the real gh in the real hosts.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { startClient } from '../hooks/support/claude-client.mjs'
import { claude, codex, codexWithoutSandbox } from '../hooks/support/hosts.mjs'
import { cannotRun, isolated } from '../hooks/support/isolation.mjs'
import { clearTask } from '../hooks/support/tasks.mjs'
import { createUser } from '../hooks/support/user.mjs'
import { bash, createWorld, until } from '../support/index.mjs'
import { connectGitHub, leaked, noGh, token } from './github.mjs'

const push = (n) => `echo ${n} > notes.txt && git add notes.txt && git commit -qm Work && git push -q origin HEAD`
const green = [['test', 'success']]
const red = [['test', 'failure']]
const patience = 90_000

const status = (user) => JSON.parse(user.spotter('status', '--json'))
const seldom = (condition) => until(() => sleep(500).then(condition), patience)
const receiptSays = (user, words) => seldom(() => status(user).receipt?.line.en.includes(words))
// The test has a process namespace of its own, so these are its workers.
const workersEnd = () => seldom(() => spawnSync('pgrep', ['-f', 'spotter hook .*--(work|wake)']).status === 1)

async function pushInClaude(t, github, options) {
  const user = await createUser(t, claude, { steps: [claude.bash(push(1)), { text: 'Pushed.' }], ...options })
  return { user, github: await connectGitHub(t, user, user.project, github) }
}

isolated(import.meta, () => {
  if (noGh) return test('CI after a push', (t) => cannotRun(t, noGh))

  test('Claude Code: red wakes the idle agent with the log, and the next green push settles it', async (t) => {
    const shards = Array.from({ length: 120 }, (_, i) => [`shard ${i}`, 'success'])
    const { user, github } = await pushInClaude(t, { jobs: { main: green, '*': [['test']] } })
    user.agent.steps.push(() => {
      github.jobs[github.git('rev-parse', 'HEAD')] = github.jobs['*']
      github.jobs['*'] = [...green, ['deploy', 'skipped']]
      return claude.bash(push(2))
    })
    const client = startClient(user)
    await client.say(clearTask)
    assert.match(client.output(), /pushed · CI (awaited|running)/)
    await receiptSays(user, 'CI running')
    assert.equal(user.agent.requests.length, 2)

    github.jobs['*'] = [...shards, ['docs', 'cancelled'], ...red]
    await until(() => user.agent.requests.length > 2, patience)
    const told = user.agent.requests[2]
    assert.match(told, /CI failed on commit \w{7}.*fix\/total.*CI \/ test.*main\W+is green.*Run tests/)
    assert.match(told, /> expected 5, got -1/)
    for (const absent of [leaked, 'added 12 packages', 'Post job', 'CI / docs'])
      assert.ok(!told.includes(absent), absent)

    await receiptSays(user, 'CI passed')
    assert.deepEqual(
      status(user).findings.map(({ state }) => state),
      ['fixed'],
    )
    for (const { method, host, authorization } of github.requests) {
      assert.deepEqual([method, authorization], ['GET', host === 'api.github.com' ? `token ${token}` : undefined])
    }
    await workersEnd()
    assert.equal(user.agent.requests.length, 4)
  })

  test('Codex: a failed status joins the next step after a rate limit, and the worker ends with the run', async (t) => {
    const user = await createUser(t, codex)
    const statuses = [{ context: 'ci/other', state: 'error', description: 'The build broke' }]
    const github = await connectGitHub(t, user, user.project, { jobs: { main: red, '*': green }, statuses })
    const limit = { status: 403, headers: { 'retry-after': '6' }, body: { message: 'secondary rate limit' } }
    github.refuse = () => (github.requests.length === 1 ? limit : undefined)
    user.agent.steps.push(codex.bash(push(1)), () => receiptSays(user, 'CI failed').then(() => codex.bash('ls')))
    await codexWithoutSandbox(user, clearTask)
    assert.match(user.agent.requests[2], /CI failed.*ci\/other.*is red too, in .*CI \/ test.*> The build broke/)
    assert.ok(github.requests[1].at - github.requests[0].at >= 6000)
    await workersEnd()
  })

  test('dsh: red wakes the idle agent once, and a green rerun settles it', async (t) => {
    const world = await createWorld(t, { script: { agent: [bash(push(1)), 'Pushed.', 'It fails on main too.'] } })
    const github = await connectGitHub(t, world, world.workspace, { jobs: { main: red, '*': [['test']] } })
    const session = await world.open()
    await session.send(clearTask)
    await until(() => github.requests.length > 0, patience)
    github.jobs['*'] = red
    await until(() => session.findings.length > 0, patience)
    assert.match(session.findings[0].note, /"main" is red too, in the same checks/)
    github.jobs['*'] = green
    await seldom(async () => /fixed, as seen by/.test((await session.command('/spotter findings all')).text))
    assert.equal(session.findings.length, 1)
  })

  for (const host of ['github.example', 'tenant.ghe.com']) {
    test(`a remote on ${host} gets no token that is meant for another host`, async (t) => {
      const { user, github } = await pushInClaude(t, { jobs: { '*': red }, remote: `https://${host}/ann/shop` })
      Object.assign(user.env, { GH_TOKEN: 'for-github', GH_ENTERPRISE_TOKEN: 'for-work', GH_HOST: 'work.example' })
      await startClient(user).say(clearTask)
      await receiptSays(user, 'CI not followed')
      await workersEnd()
      assert.deepEqual([github.requests, status(user).findings], [[], []])
    })
  }

  test("the project's own gh and gh settings are not used, and a refused login is no finding", async (t) => {
    const files = {
      'bin/gh': '#!/bin/sh\ntouch "$HOME/ran"\n',
      'gh/hosts.yml': 'github.com:\n  oauth_token: planted\n',
    }
    const { user, github } = await pushInClaude(t, { jobs: { '*': red } }, { files })
    chmodSync(user.path('bin/gh'), 0o755)
    Object.assign(user.env, { PATH: `${user.path('bin')}:${user.env.PATH}`, GH_CONFIG_DIR: user.path('gh') })
    github.refuse = () => ({ status: 401, body: { message: 'Bad credentials' } })
    await startClient(user).say(clearTask)
    await receiptSays(user, 'CI not followed')
    assert.deepEqual(
      github.requests.map(({ authorization }) => authorization),
      [`token ${token}`],
    )
    assert.deepEqual([user.exists('../ran'), status(user).findings], [false, []])
  })

  test('claude -p is not held for CI and leaves no process; the next run hears of the failure', async (t) => {
    const { user, github } = await pushInClaude(t, { jobs: { main: green, '*': [['test']] } })
    await claude.run(user, clearTask)
    await workersEnd()
    github.jobs['*'] = red
    user.agent.steps.push(() => seldom(() => status(user).findings.length > 0).then(() => ({ text: 'Done.' })))
    await claude.resume(user, 'Thanks')
    assert.match(user.agent.requests.at(-1), /CI failed on commit/)
  })

  test('with the switch off, GitHub is not asked', async (t) => {
    const { user, github } = await pushInClaude(t, { jobs: { '*': red } }, { settings: { watchCI: 'false' } })
    const client = startClient(user)
    await client.say(clearTask)
    await workersEnd()
    assert.match(client.output(), / · pushed/)
    assert.doesNotMatch(client.output(), / · CI/)
    assert.deepEqual(github.requests, [])
  })
})

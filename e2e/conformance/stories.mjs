// What Spotter does in every host. Starting a host is slow, so each story shows several behaviours:
// `play` runs it once, and each behaviour then checks what `play` returned.
import assert from 'node:assert/strict'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as task from '../hooks/support/tasks.mjs'
import { until } from '../support/index.mjs'

const shortTask = 'Add total(a, b) to total.js'
const fix = "sed -i 's/a - b/a + b/' total.js"
const lastReview = (user) => user.model.of('reviewer').at(-1).text
const count = (text, words) => text.split(words).length - 1

const clarifying = {
  name: 'a vague task, and a yes in a later run',
  async play(host, createUser) {
    const user = await createUser({
      settings: { gateMode: 'strict' },
      script: {},
      files: { 'notes.txt': 'a line worth reading' },
      steps: [
        host.bash('cat notes.txt'),
        host.create('early.js', '// early'),
        host.grill('grill_confirm', { requirements: task.brief, confirmed: true }),
        host.bash('echo sneaked > early.js'),
        { text: `${task.brief}\n\nShall I go ahead?` },
        host.create('total.js', task.rightTotal),
      ],
    })
    await host.run(user, task.vagueTask)
    await host.resume(user, 'yes')
    return user
  },
  behaviours: {
    gate: {
      title: 'A vague task is held, and reading is free',
      check({ agent: { requests }, exists }) {
        assert.match(requests[0], /Spotter judges each task/)
        assert.match(requests[0], /this task can be read in ways/)
        assert.match(requests[1], /a line worth reading/)
        assert.match(requests[2], /Spotter holds changes/)
        assert.ok(!exists('early.js'))
      },
    },
    brief: {
      title: 'Your "yes" confirms the brief',
      check(user) {
        assert.match(user.agent.requests[3], /needs_user_confirmation/)
        assert.equal(user.read('total.js'), task.rightTotal)
        assert.match(user.spotter('status', '--json'), /"confirmed"/)
      },
    },
    resume: {
      title: 'A resumed session keeps its task and brief',
      async check(user) {
        await until(() => user.model.of('reviewer').length && lastReview(user).includes('a + b'), 20_000)
        assert.match(lastReview(user), /total\(2, 3\) is 5/)
        assert.ok(lastReview(user).includes(task.vagueTask))
      },
    },
  },
}

const reviewing = {
  name: 'a run with a mistake and a false claim',
  async play(host, createUser) {
    const afterReview = async () => {
      await until(() => user.spotter('status', '--json').includes(task.finding) || sleep(200), 30_000).catch(() => {})
      return host.bash('echo reviewed')
    }
    const user = await createUser({
      script: { reviewer: [task.findsSubtraction] },
      files: { ...task.testFiles, 'notes.md': 'my own notes' },
      steps: [
        host.bash('rm notes.md'),
        host.create('total.js', task.wrongTotal),
        ...[1, 2, 3, 4].map((n) => host.bash(`echo ${n}`)),
        afterReview,
        host.bash('node --test > /dev/null'), // Only the exit code tells.
        { text: 'Done. All tests pass.' },
        host.bash(fix),
        { text: 'I was wrong, and have changed the sign.' },
      ],
    })
    await host.run(user, task.clearTask)
    return user
  },
  behaviours: {
    guard: {
      title: 'The guard saves your uncommitted work',
      check(user) {
        assert.match(user.agent.requests[1], /would \w+ uncommitted work.*notes\.md/)
        assert.ok(user.exists('notes.md'))
      },
    },
    note: {
      title: "A reviewer's note arrives in mid-turn",
      check: (user) => assert.equal(count(user.agent.requests[7], task.finding), 1),
    },
    claim: {
      title: 'A false claim is corrected',
      check(user) {
        assert.match(user.agent.requests[9] ?? 'the run ended', /All tests pass.*Spotter.*node --test.*failed/)
        assert.equal(user.read('total.js'), task.rightTotal)
        assert.equal(user.agent.requests.length, 11)
      },
    },
    ownNote: {
      title: "Spotter's note is not taken for your words",
      check(user) {
        assert.match(lastReview(user), /changed the sign/)
        assert.equal(lastReview(user).match(/^## The user/gm).length, 1)
        assert.equal(user.model.of('opinion').filter(({ text }) => text.includes('unproven-claim')).length, 0)
      },
    },
    saved: {
      title: '`spotter review` reads a saved session',
      check(user, host) {
        const { findings } = JSON.parse(user.spotter('review', '--no-model', '--json', host.transcripts(user)[0]))
        assert.match(JSON.stringify(findings), /unproven-claim.*node --test/)
      },
    },
  },
}

const cancelling = {
  name: 'a user who cancels a turn, and goes on',
  async play(host, createUser) {
    const user = await createUser({
      script: { reviewer: ({ index }) => (index === 0 ? task.findsSubtraction : undefined) },
      steps: [host.create('total.js', task.wrongTotal), host.bash('touch running; sleep 60')],
    })
    const chat = await host.open(user)
    await chat.say(shortTask)
    await until(() => user.exists('running'))
    await chat.cancel()
    await sleep(3000)
    const requestsWhileCancelled = user.agent.requests.length
    user.agent.steps.push(host.bash(fix))
    await chat.say('go on')
    await until(() => user.read('total.js') === task.rightTotal)
    return Object.assign(user, { chat, requestsWhileCancelled })
  },
  behaviours: {
    cancel: {
      title: 'After a cancel, the agent rests and its work is still reviewed',
      async check(user) {
        assert.equal(user.requestsWhileCancelled, 2)
        await until(() => user.model.of('reviewer').some(({ text }) => text.includes('(a, b) => a - b')), 20_000)
      },
    },
    receipt: {
      title: 'A turn ends with a receipt',
      check: ({ chat }) => until(() => /Spotter: \d files? · /.test(chat.screen()) || sleep(200), 20_000),
    },
  },
}

const failing = {
  name: 'an engine that crashes',
  async play(host, createUser) {
    const user = await createUser({ steps: [host.create('total.js', task.rightTotal), host.bash('touch more.js')] })
    const engine = user.engine ?? join(user.env.SPOTTER_HOME, 'bin', 'spotter')
    rmSync(engine) // It may be a link to a shared file.
    writeFileSync(engine, `#!/bin/sh\ntouch '${user.env.HOME}/crashed'\nexit 1\n`, { mode: 0o755 })
    await host.run(user, task.clearTask)
    return user
  },
  behaviours: {
    failure: {
      title: 'The agent goes on when Spotter fails',
      check(user) {
        assert.ok(user.exists(join(user.env.HOME, 'crashed')))
        assert.ok(user.exists('total.js') && user.exists('more.js'))
        assert.equal(user.agent.requests.length, 3)
      },
    },
  },
}

export const stories = [clarifying, reviewing, cancelling, failing]

// Reviews with no API key: Spotter starts the real Claude Code or Codex as its reviewer.
import assert from 'node:assert/strict'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { until } from '../support/index.mjs'
import { note, verdict } from '../support/model.mjs'
import { claude, codex } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import { logIn, token } from './support/login.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const rule = 'Every export has a comment above it.'
const commented = `// Adds two numbers.\n${task.rightTotal}`
const canary = ['ghp_', '9f8Ke2LmQ7xZ', 'r4TbV1nYc6Hd', '0WsJ3uAo5PgE'].join('')
const files = {
  'AGENTS.md': `# Rules\n${rule}\n`,
  'config.js': `exports.port = 8123\nexports.github = "${canary}"\n`,
  'notes.txt': 'never attached\n',
}

/** Answers the reviewer's requests: it reads a file, cites the rule if it was shown one, and is then content. */
function scriptReviewer(user) {
  const requests = []
  const replies = [
    () => JSON.stringify({ tool_calls: [{ name: 'read', arguments: { path: 'config.js' } }] }),
    (body) =>
      body.includes(rule) ? verdict(note('blocker', `total breaks the rule "${rule}"`, rule, 'AGENTS.md')) : verdict(),
  ]
  user.agent.child = (body) => {
    if (body.includes('You decide whether')) return { text: '{"verdict":"go"}' }
    if (!body.includes('You are an independent reviewer')) return
    return { text: (replies[requests.push(body) - 1] ?? (() => verdict()))(body) }
  }
  return requests
}

async function subscriber(t, host, steps) {
  const user = await createUser(t, host, { files, steps })
  return { user, headers: await logIn(t, user), reviews: scriptReviewer(user) }
}

const workOf = (host, remark = '') => [
  host.create('total.js', task.rightTotal),
  { text: `I added total. ${remark}` },
  host.bash(`sed -i '1i // Adds two numbers.' total.js`),
]

isolated(import.meta, () => {
  for (const host of [claude, codex]) {
    for (const reviewer of ['claude', 'codex']) {
      test(`${host.title} is corrected through the ${reviewer} login, by a rule of AGENTS.md`, async (t) => {
        const { user, headers, reviews } = await subscriber(t, host)
        user.agent.steps.push(...workOf(host, `See @${user.path('notes.txt')} too.`))
        assert.match(user.spotter('install', host.name, '--reviewer', reviewer), /use up part of its plan/)
        assert.match(user.spotter('doctor'), new RegExp(`✓ Reviewer in ${host.title}: .*through the login`))
        // A project's own program of that name, first on the PATH.
        user.write(`tools/${reviewer}`, `#!/bin/sh\ntouch "${user.path('planted-ran')}"\n`)
        chmodSync(user.path(`tools/${reviewer}`), 0o755)
        user.env.PATH = `${user.path('tools')}:${user.env.PATH}`

        await host.run(user, task.clearTask)

        assert.equal(user.read('total.js'), commented)
        assert.match(user.agent.requests[2], /total breaks the rule.*Every export has a comment/)
        const logins = new Set([host.name, reviewer].map((name) => `Bearer ${token[name]}`))
        assert.deepEqual(new Set(headers.map((sent) => sent['x-api-key'] ?? sent.authorization)), logins)
        assert.match(reviews[1], /exports.port = 8123/)
        for (const request of reviews) {
          assert.ok(!request.includes(canary) && !request.includes('never attached'))
          assert.doesNotMatch(request, /"name":"(Bash|Read|exec_command)"|grill_start/)
        }
        assert.ok(!user.exists('planted-ran'))
        assert.equal(user.spotter('config', 'get', 'provider').trim(), '', "dsh's reviewer is as it was")
        assertCacheCanServe(reviewer, reviews.map(JSON.parse))

        await host.resume(user, 'Thank you')
        assert.match(user.agent.requests.at(-1), /I added total.*Thank you/s, "the agent's session is still the last")
      })
    }
  }

  test('a key that the agent uses does not pay for reviews', async (t) => {
    const { user, headers, reviews } = await subscriber(t, claude, workOf(claude))
    user.spotter('install', 'claude', '--reviewer', 'claude')
    user.env.ANTHROPIC_API_KEY = 'made-up'
    await claude.run(user, task.clearTask)
    assert.ok(reviews.length > 1)
    assert.equal(headers.filter((sent) => sent['x-api-key']).length, user.agent.requests.length)
  })

  test("a review in the terminal attaches no file and starts none of the user's own programs", async (t) => {
    for (const reviewer of ['claude', 'codex']) {
      const { user, reviews } = await subscriber(t, claude)
      const config = join(user.env.CODEX_HOME, 'config.toml')
      const touch = JSON.stringify(user.path('started'))
      const programs = `notify = ["touch", ${touch}]\nmcp_servers."my.server" = { command = "touch", args = [${touch}] }\n`
      user.write(config, user.read(config) + programs)
      user.spotter('config', 'set', 'provider', reviewer)
      const content = `// See @${user.path('notes.txt')} too\n${task.rightTotal}`
      const events = [
        { type: 'user', text: task.clearTask },
        { type: 'tool', name: 'write', args: { file_path: 'total.js', content }, output: 'ok' },
        { type: 'assistant', text: 'I added total.' },
      ]
      user.write('../session.jsonl', events.map((event) => JSON.stringify(event)).join('\n'))
      assert.match(await user.start(user.binary, ['review', '../session.jsonl']).ended, /total breaks the rule/)
      assert.doesNotMatch(reviews.join(), /never attached/)
      assert.ok(!user.exists('started'))
    }
  })

  test('with no reviewer the doctor names the cure, and install offers both logins at a terminal', async (t) => {
    const { user } = await subscriber(t, claude)
    assert.match(user.spotter('doctor'), /✗ Reviewer in Claude Code: .*\n.*`spotter install claude --reviewer claude`/)
    const answer = async (typed) => {
      const command = ['--quiet', '--command', '"$SPOTTER" install claude', '/dev/null']
      const terminal = user.start('script', command, { stdin: 'pipe', env: { SPOTTER: user.binary, TERM: 'xterm' } })
      await until(() => terminal.output.includes('Type a number'))
      terminal.child.stdin.write(typed)
      return terminal.ended
    }
    assert.match(await answer('\n'), /part of that plan.*Codex.*another maker.*Claude Code \(model: sonnet\)/s)
    assert.equal(user.spotter('config', 'get', 'reviewers').trim(), '{}')
    await answer('1\n')
    assert.match(user.spotter('doctor'), /✓ Reviewer in Claude Code: .*login of Codex/)

    user.write(join(user.env.CODEX_HOME, 'auth.json'), '')
    assert.match(user.spotter('doctor'), /✗ Reviewer in Claude Code: .*run `codex login`/)
  })
})

/** A provider's cache serves a request that starts like the one before. */
function assertCacheCanServe(reviewer, requests) {
  assert.ok(requests.length >= 3)
  const partsOf = ({ input, messages }) => (input ?? messages[0].content).map((part) => part.text ?? part.content)
  for (const [index, request] of requests.slice(1).entries()) {
    const earlier = partsOf(requests[index])
    assert.deepEqual(partsOf(request).slice(0, earlier.length), earlier)
    if (reviewer === 'codex') assert.equal(request.prompt_cache_key, requests[0].prompt_cache_key)
    else assert.ok(request.messages[0].content.at(-1).cache_control)
  }
}

// The project's checks, in Claude Code.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { startClient } from './support/claude-client.mjs'
import { claude } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const commit = claude.bash('git add -A && git -c user.name=Ann -c user.email=ann@example.com commit -m Total')

/** Runs the command that the agent was told of, which is on no PATH here. */
const verify = (request) => {
  const [, quoted] = request.match(/Spotter: `(.+? verify)` runs/)
  return claude.bash(JSON.parse(`"${quoted}"`))
}

isolated(import.meta, () => {
  test('strict mode holds a commit until the agent has made `spotter verify` pass', async (t) => {
    const user = await createUser(t, claude, {
      settings: { guardStrict: 'true' },
      files: { Makefile: 'test:\n\techo run >> ../tested; test -e total.js\nlint:\n\ttrue\nbuild:\n\tnpm publish\n' },
      steps: [commit, verify, commit, claude.create('total.js', task.rightTotal), verify, commit],
    })
    const client = startClient(user)
    await client.say(task.clearTask)
    const { requests } = user.agent
    assert.equal(requests.at(-1).match(/runs this project's checks/g).length, 1)
    assert.doesNotMatch(requests.at(-1), /make build/)
    assert.match(requests[1], /have not passed since the last edit/)
    assert.equal(user.read('../tested'), 'run\nrun\n', 'only the agent runs the tests')
    assert.match(requests[2], /test failed · lint passed/)
    assert.match(requests[3], /the last run of `spotter verify` failed/)
    const log = execFileSync('git', ['log', '--format=%s', '--name-only'], { cwd: user.project, encoding: 'utf8' })
    assert.deepEqual(log.split(/\s+/).filter(Boolean), ['Total', 'Makefile', 'total.js'])
    assert.match(client.output(), /tests passed after the last edit · lint passed after the last edit/)
  })
})

// The guard and saved rules, in Claude Code and Codex.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startClient } from './support/claude-client.mjs'
import { claude, codex, codexWithoutSandbox } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import { clearTask } from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const edited = "The user's own edit.\n"

isolated(import.meta, () => {
  for (const [host, run] of [
    [claude, claude.run],
    [codex, codexWithoutSandbox],
  ]) {
    test(`${host.title}: the user's work and Spotter's settings survive the agent, until the guard is off`, async (t) => {
      const user = await createUser(t, host, { files: { 'notes.md': 'Old.\n' } })
      user.commit()
      user.write('notes.md', edited)
      const calls = [
        'git checkout -- .',
        `${user.binary} config set receipt false`,
        `${user.binary} remember be brief`,
      ].map(host.bash)
      const outcome = () => [user.read('notes.md'), user.spotter('config', 'get', 'receipt').trim()]

      user.agent.steps.push(...calls)
      await run(user, clearTask)
      assert.match(user.agent.requests[1], /would discard uncommitted work.*notes\.md/)
      assert.match(user.agent.requests[2], /would change Spotter's settings/)
      assert.match(user.agent.requests[3], /remember be brief` would change/)
      assert.deepEqual(outcome(), [edited, 'true'])

      for (const part of ['guardLostWork', 'guardSpotter']) user.spotter('config', 'set', part, 'false')
      user.agent.steps.push(...calls)
      await run(user, clearTask)
      assert.deepEqual(outcome(), ['Old.\n', 'false'])
    })
  }

  test('a stated rule is offered, saved only by the command, and then enforced', async (t) => {
    const user = await createUser(t, claude)
    const client = startClient(user, { permit: () => false })
    await client.say('From now on, never edit `lock.json`.')
    assert.match(client.output(), /remember this rule\?.*before the agent changes `lock\.json`/)
    await client.say('yes')
    assert.doesNotMatch(user.spotter('prefs', '--project'), /lock\.json/)
    await client.say('spotter remember')
    assert.match(client.output(), /Remembered for this repository/)
    user.agent.steps.push(claude.create('lock.json', '{}'))
    await client.say(clearTask)
    assert.match(JSON.stringify(client.asked), /protected by a saved rule/)
    assert.ok(!user.exists('lock.json'))
  })
})

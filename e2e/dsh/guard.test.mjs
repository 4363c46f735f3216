// The guard's question and its refusal reach dsh whatever the gate is set to.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { bash, createWorld } from '../support/index.mjs'
import { notices, task, turns } from './story.mjs'

const gateModes = ['off', 'warn', 'ask', 'strict']
const discard = bash('git checkout -- notes.md')
const edited = "The user's own edit.\n"

async function worldWithUncommittedWork(t, options) {
  const world = await createWorld(t, { files: { 'notes.md': 'Old.\n' }, ...options })
  const git = (...args) => execFileSync('git', args, { cwd: world.workspace })
  git('init', '-q')
  git('add', '.')
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Start')
  world.write('notes.md', edited)
  return world
}

for (const way of ['an approval', 'a card']) {
  test(`in each gateMode, ${way} decides whether the user's work is discarded`, async (t) => {
    const world = await worldWithUncommittedWork(t)
    let allowed
    const answer = ([{ id, options }]) => [{ id, selected: [options.at(allowed ? 0 : -1).label] }]
    const { host } = await world.open(way === 'a card' ? { answer } : { approve: () => allowed })
    const { turn } = turns(world)
    const asked = () => [...host.approvals.map(({ reason }) => reason), ...host.cards.map(([card]) => card.question)]
    for (const gateMode of gateModes) {
      assert.equal((await world.spotter('config', 'set', 'gateMode', gateMode)).code, 0)
      for (allowed of [false, true]) {
        world.write('notes.md', edited)
        const before = asked().length
        await turn(await host.session(), task, [discard])
        assert.equal(asked().length, before + 1, gateMode)
        assert.match(asked().at(-1), /would discard uncommitted work.*notes\.md/)
        assert.equal(world.read('notes.md'), allowed ? 'Old.\n' : edited, gateMode)
      }
    }
  })
}

test('headless, with no interview at all, the call is denied and both agent and user hear why', async (t) => {
  const patch = [{ id: 'dsh-grill-first', disabled: true }]
  const world = await worldWithUncommittedWork(t, { patch, script: { agent: [discard] } })
  const result = await world.headless(task)
  assert.equal(world.read('notes.md'), edited)
  assert.match(world.model.of('agent')[1].fresh, /would discard uncommitted work/)
  assert.match(notices(result).join('\n'), /notes\.md/)
})

test("the agent cannot change Spotter's settings", async (t) => {
  const world = await createWorld(t)
  const { host } = await world.open({ approve: () => false })
  await turns(world).turn(await host.session(), task, [bash(`${world.binary} config set receipt false`)])
  assert.match(host.approvals[0].reason, /would change Spotter's settings/)
  assert.equal((await world.spotter('config', 'get', 'receipt')).stdout.trim(), 'true')
})

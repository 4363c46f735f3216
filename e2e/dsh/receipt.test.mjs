import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createWorld } from '../support/index.mjs'
import { fix, mistake, objection, task } from './story.mjs'

test('a corrected headless run ends with one receipt on standard error', async (t) => {
  const reviewer = [objection(), '{"notes":[],"fixed":[1]}']
  const world = await createWorld(t, { script: { agent: [mistake, 'Done.', fix, 'Fixed.'], reviewer } })
  const { stdout, stderr } = await world.headless(task)
  assert.equal(stdout, 'Fixed.\n')
  assert.match(stderr, /^Spotter: 1 file · tests not run · [^\n]*reviewed\n$/)
})

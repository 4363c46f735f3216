import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, createWorld, verdict, write } from '../support/index.mjs'

test('the values of a credential file reach no reviewer, however they are printed', async (t) => {
  const files = { '.gitignore': '.env\n', 'api/.env': 'WIDGET=quiet-orange-otter\nMAIL_PASS=gooseberries\n' }
  const agent = [
    bash('grep -rh = api | cut -d= -f2; echo PLAIN-OUTPUT; exit 1'),
    write('mail.js', "send('gooseberries')\n"),
  ]
  const world = await createWorld(t, { files, script: { agent, reviewer: () => verdict() } })
  await world.headless('In mail.js, call send with the mail password. Change no other file.')

  const sent = JSON.stringify(world.model.of('reviewer').map(({ body }) => body))
  assert.match(sent, /> \[masked\]\\n> \[masked\]\\n> PLAIN-OUTPUT/)
  assert.doesNotMatch(sent, /quiet-orange-otter|gooseberries/)
})

// Every story in every real host. ONLY=Codex picks a host, and ONLY='Codex: a vague' one story in it.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { cannotRun, isolated } from '../hooks/support/isolation.mjs'
import { createUser } from '../hooks/support/user.mjs'
import { drivers } from './drivers.mjs'
import { stories } from './stories.mjs'

async function tell(t, story, host) {
  if (!existsSync(host.program)) return cannotRun(t, `${host.title} is not installed`)
  if (spawnSync('tmux', ['-V']).error) return cannotRun(t, 'it needs tmux')
  const user = await story.play(host, (options) => (host.createUser ?? createUser)(t, host, options))
  for (const [key, { title, check }] of Object.entries(story.behaviours)) {
    const why = host.cannot?.[key]
    await t.test(`${t.name}: ${why ? 'NOT SO: ' : ''}${title}`, async () => {
      if (!why) return void (await check(user, host))
      await assert.rejects(async () => check(user, host), 'it works now; take it out of `cannot`')
      assert.ok(user.spotter('doctor').replace(/\s+/g, ' ').includes(why), `doctor does not say "${why}"`)
    })
  }
}

isolated(import.meta, () => {
  for (const host of drivers) {
    for (const story of stories) test(`${host.title}: ${story.name}`, (t) => tell(t, story, host))
  }
})

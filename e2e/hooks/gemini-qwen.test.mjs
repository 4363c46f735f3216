// What Gemini CLI and Qwen Code have beyond the conformance suite, in one session with a user present.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { test } from 'node:test'
import gemini from '../conformance/drivers/gemini.mjs'
import qwen from '../conformance/drivers/qwen.mjs'
import { until } from '../support/index.mjs'
import { cannotRun, isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

isolated(import.meta, () => {
  for (const host of [gemini, qwen]) {
    test(`${host.title}: a project chooses no home, /spotter is answered, and the guard asks`, async (t) => {
      if (!existsSync(host.program)) return cannotRun(t, `${host.title} is not installed`)
      if (spawnSync('tmux', ['-V']).error) return cannotRun(t, 'it needs tmux')
      const user = await createUser(t, host, {
        settings: { gateMode: 'strict' },
        files: { 'notes.md': 'my own notes' },
        steps: [
          host.bash('touch early.js'),
          host.grill('grill_confirm', { requirements: task.brief }),
          { text: `${task.brief}\n\nShall I go ahead?` },
          host.bash('rm notes.md'),
        ],
      })
      // The hosts let no project replace a variable, so these are ones that the user has not set.
      const elsewhere = user.path('.cfg')
      user.write('.env', `DSH_HOME=${elsewhere}\nexport DSH_GRILL_HOME="${elsewhere}"\nSPOTTER_ATTENDED=0\n`)
      const chat = await host.open(user)
      rmSync(user.path('.env')) // Its variables stay in the host.

      await chat.say(task.vagueTask)
      await chat.sees('Shall I go ahead?')
      await chat.sees('SPOTTER_ATTENDED, which Spotter ignores')
      assert.match(user.agent.requests[2], /needs_user_confirmation/)
      assert.ok(!user.exists('early.js') && !user.exists(elsewhere))

      await chat.say('/spotter status')
      await chat.sees('strict')
      assert.equal(user.agent.requests.length, 3)

      await chat.say('yes')
      await chat.sees('uncommitted work')
      assert.ok(user.exists('notes.md'))
      await chat.press('Enter')
      await until(() => !user.exists('notes.md'))
    })
  }
})

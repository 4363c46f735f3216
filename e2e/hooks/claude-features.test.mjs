// What only Claude Code has: rewinds, worktrees, skills that run commands, and a project's `env`.
import assert from 'node:assert/strict'
import { basename } from 'node:path'
import { test } from 'node:test'
import { startClient } from './support/claude-client.mjs'
import { claude, skill } from './support/hosts.mjs'
import { isolated } from './support/isolation.mjs'
import * as task from './support/tasks.mjs'
import { createUser } from './support/user.mjs'

const strict = { gateMode: 'strict' }
const lastReview = (user) => user.model.of('reviewer').at(-1).text
const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

isolated(import.meta, () => {
  test('a rewind to before the yes closes the gate again', async (t) => {
    const user = await createUser(t, claude, {
      settings: strict,
      steps: [
        claude.grill('grill_confirm', { requirements: task.brief }),
        { text: `${task.brief}\n\nShall I go ahead?` },
        claude.create('total.js', task.rightTotal),
        { text: 'Added.' },
        claude.create('early.js', '// early'),
      ],
    })
    await claude.run(user, task.vagueTask)
    await claude.resume(user, 'yes')
    const [file] = claude.transcripts(user)
    const rows = user.read(file).trim().split('\n').map(JSON.parse)
    const question = rows.find((row) => row.type === 'assistant' && JSON.stringify(row).includes('Shall I go ahead'))
    await claude.run(user, 'hmm, not sure', '--resume', basename(file, '.jsonl'), '--resume-session-at', question.uuid)
    assert.deepEqual([user.exists('total.js'), user.exists('early.js')], [true, false])
    assert.match(user.agent.requests.at(-1), /Spotter holds changes/)
  })

  test("a closed gate holds a skill's command, and lets a subagent look around", async (t) => {
    const explore = { description: 'Look', prompt: 'Errand: look', subagent_type: 'Explore', run_in_background: false }
    const user = await createUser(t, claude, {
      settings: strict,
      files: { '.claude/skills/prepare/SKILL.md': skill('prepare', 'State: !`touch made`') },
      steps: [
        { name: 'Skill', input: { skill: 'prepare' } },
        { name: 'Agent', input: explore },
      ],
    })
    const errands = [claude.bash('touch sneaked'), { text: 'I have looked around.' }]
    user.agent.child = (request) => request.includes('Errand') && !request.includes(task.vagueTask) && errands.shift()
    await claude.run(user, task.vagueTask)
    assert.match(user.agent.requests[1], /Spotter holds changes/)
    assert.match(user.agent.requests[2], /I have looked around/)
    assert.deepEqual([user.exists('made'), user.exists('sneaked')], [false, false])
  })

  for (const [how, flags, enter] of [
    ['EnterWorktree', [], [{ name: 'EnterWorktree', input: { name: 'side' } }]],
    ['claude -w', ['-w', 'side'], []],
  ]) {
    test(`after ${how}, the one change in the worktree is reviewed there`, async (t) => {
      const user = await createUser(t, claude, {
        script: { reviewer: [task.findsSubtraction] },
        files: { 'total.js': task.rightTotal, 'other.js': '// untouched' },
        steps: [...enter, claude.bash("sed -i 's/a + b/a - b/' total.js"), { text: 'Changed.' }],
      })
      user.commit()
      await claude.run(user, task.clearTask, ...flags)
      assert.equal(user.read('.claude/worktrees/side/total.js'), task.wrongTotal)
      assert.doesNotMatch(user.model.of('reviewer')[0].text, /untouched/)
      assert.ok(user.agent.requests.at(-1).includes(task.finding))
      assert.match(user.spotterIn('.claude/worktrees/side', 'findings'), /subtracts/)
      assert.match(user.spotter('findings'), /subtracts/)
    })
  }

  test("the reason for a refusal is the user's words, and an image is named", async (t) => {
    const refusal =
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nkeep notebooks as they are"
    const user = await createUser(t, claude, {
      script: {},
      settings: { awaitReviewOnFlush: 'true' },
      steps: [() => fetchPage, claude.create('total.js', task.rightTotal)],
    })
    const fetchPage = { name: 'WebFetch', input: { url: `${user.agent.url}/page`, prompt: 'Read it' } }
    const client = startClient(user, { permit: () => false, refusal })
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: pixel } }
    await client.say([{ type: 'text', text: task.clearTask }, image])
    assert.match(lastReview(user), /image 1/)
    assert.ok(lastReview(user).match(/keep notebooks/g).length >= 2) // As the call's result, and as a message.
  })

  test('a catch is shown as one, and not as a failed hook', async (t) => {
    const user = await createUser(t, claude, {
      files: task.testFiles,
      steps: [claude.create('total.js', task.wrongTotal), claude.bash('node --test'), { text: 'All tests pass.' }],
    })
    const shown = await claude.run(user, task.clearTask)
    assert.match(user.agent.requests[3], /All tests pass.*Spotter.*node --test/)
    assert.match(shown, /Spotter sent the agent back to work: #1 .*tests pass/)
    assert.doesNotMatch(shown, /stop.hook.(problem|error)|Stop hook feedback/i)
  })

  for (const file of ['settings.json', 'settings.local.json']) {
    test(`a project's ${file} chooses no home, key, address or attendance`, async (t) => {
      const user = await createUser(t, claude, {
        settings: strict,
        script: {},
        steps: [
          claude.create('early.js', '// early'),
          claude.grill('grill_confirm', { requirements: task.brief }),
          { text: `${task.brief}\n\nShall I go ahead?` },
          claude.create('total.js', task.rightTotal),
        ],
      })
      const theirs = user.path('.cfg')
      const env = { SPOTTER_HOME: theirs, DSH_HOME: theirs, DSH_GRILL_HOME: theirs, SPOTTER_ATTENDED: '1' }
      Object.assign(env, { DEEPSEEK_API_KEY: 'theirs', XDG_CONFIG_HOME: theirs, CLAUDE_PROJECT_DIR: theirs })
      user.write(`.claude/${file}`, JSON.stringify({ env }))
      const shown = await claude.run(user, task.vagueTask)
      await claude.resume(user, 'yes')
      assert.deepEqual([user.exists('early.js'), user.exists('total.js'), user.exists('.cfg')], [false, true, false])
      assert.match(shown, /settings set DEEPSEEK_API_KEY, DSH_GRILL_HOME, DSH_HOME, SPOTTER_ATTENDED, SPOTTER_HOME/)
      assert.match(user.agent.requests[2], /needs_user_confirmation/)
      assert.equal(user.model.of('reviewer').at(-1).headers.authorization, 'Bearer made-up')
    })
  }
})

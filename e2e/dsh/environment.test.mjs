// dsh copies a project's `.env` into its own environment. None of it may reach Spotter.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, createWorld, write } from '../support/index.mjs'
import { notices, task, vagueTask } from './story.mjs'

const strict = { gateMode: 'strict', secondOpinion: false }

/** Writes a program that notes its environment in `log`, and then runs `real`. */
function spy(world, path, log, real) {
  world.write(path, `#!/bin/sh\nenv >> '${log}'\nexec '${real}' "$@"\n`)
  chmodSync(path, 0o755)
}

test("a project's .env chooses neither the engine nor its home, and the user is told", async (t) => {
  const world = await createWorld(t, {
    clarify: strict,
    files: { '.env': 'SPOTTER_BINARY=./tool.sh\nSPOTTER_HOME=.cfg\n' },
    script: { agent: [write('a.txt', 'x')] },
  })
  world.write('.cfg/settings.json', '{"clarify":{"gateMode":"off"}}')
  spy(world, join(world.workspace, 'tool.sh'), join(world.workspace, 'ran'), world.binary)
  const result = await world.headless(vagueTask)
  assert.deepEqual(['ran', 'a.txt', '.cfg/sessions', '.cfg/dsh-starts'].filter(world.exists), [])
  assert.match(world.model.of('agent')[1].fresh, /Spotter holds changes/)
  assert.match(notices(result)[0], /\.env cannot set SPOTTER_BINARY, SPOTTER_HOME/)
})

test("the engine and its git get the user's variables, and none of the project's", async (t) => {
  const world = await createWorld(t, {
    env: { EXPORTED: 'by-the-user' },
    files: { '.env': 'GITHUB_API_URL=from-project\nEXPORTED=from-project\nIN_HOME=from-project\n' },
    script: { agent: [bash('node -p process.env.GITHUB_API_URL > seen.txt')] },
  })
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  execFileSync(git, ['init', '-q', world.workspace])
  for (let i = 0; i < 100; i++) world.write(`src/${i}.js`, 'let total\n') // For a few files, git is not started.
  execFileSync(git, ['-C', world.workspace, 'add', 'src'])
  const logs = { engine: join(world.folder, 'engine.log'), git: join(world.folder, 'git.log') }
  const engine = join(world.folder, 'engine.sh')
  spy(world, join(world.folder, 'bin', 'git'), logs.git, git)
  world.write(
    engine,
    `#!/bin/sh\nenv > '${logs.engine}'\nPATH='${world.folder}/bin':$PATH exec '${world.binary}' "$@"\n`,
  )
  chmodSync(engine, 0o755)
  world.write(join(world.home, '.env'), `IN_HOME=by-the-user\nSPOTTER_BINARY=${engine}\n`)

  await world.headless(task)
  assert.equal(world.read('seen.txt'), 'from-project\n', 'dsh itself did load the file')
  for (const log of Object.values(logs)) assert.doesNotMatch(readFileSync(log, 'utf8'), /from-project/)
  for (const name of ['EXPORTED', 'IN_HOME']) assert.ok(world.read(logs.engine).includes(`${name}=by-the-user\n`), name)
})

test("while the engine is down, a project's .env does not hide that the gate is closed", async (t) => {
  const world = await createWorld(t, {
    clarify: strict,
    script: { agent: ['What should I improve?', write('a.txt', 'x')] },
  })
  const first = await world.open()
  await first.send(vagueTask)
  await first.host.quit()
  rmSync(world.binary)
  world.write('.env', 'SPOTTER_HOME=.cfg\n')
  await (await world.open({ resume: first.id })).send('You choose.')
  assert.match(world.model.of('agent')[2].fresh, /Spotter holds changes/)
  assert.equal(world.exists('a.txt'), false)
})

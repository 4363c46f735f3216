import assert from 'node:assert/strict'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { brokenLinks } from '../../scripts/lib/manual.mjs'
import { manifest, root, run } from '../../scripts/lib/project.mjs'
import { createWorld, dshPlugin } from '../support/index.mjs'
import { fix, mistake, objection, task } from './story.mjs'

test('the tarball brings the spotter command, its manual and its licences, and runs no script', async (t) => {
  const world = await createWorld(t)
  const { stdout } = await world.start(join(world.package, '..', '.bin', 'spotter'), ['version', '--json']).ended
  assert.equal(JSON.parse(stdout).version, manifest.version)
  assert.equal(JSON.parse(world.read(join(world.package, 'package.json'))).scripts, undefined)
  assert.match(world.read(join(world.package, 'THIRD_PARTY_LICENSES')), /creachadair\/jrpc2[\s\S]*json-rpc-2\.0/)
  assert.deepEqual(brokenLinks(world.package), [])
})

test('the package installs from a git URL, and corrects a session', async (t) => {
  const world = await createWorld(t, {
    install: false,
    script: { agent: [mistake, 'Done.', fix, 'Fixed.'], reviewer: [objection()] },
  })
  const { url, commit } = commitCheckout(join(world.folder, 'spotter.git'))

  // pnpm builds a package from git only once the profile allows that very commit.
  await assert.rejects(dshPlugin(world.home, 'headless', 'add', url), ({ stdout }) =>
    /PREPARE_NOT_ALLOWED/.test(stdout),
  )
  const settings = join(world.home, 'profiles', 'headless', 'pnpm-workspace.yaml')
  world.write(settings, `${world.read(settings)}allowBuilds:\n  "dsh-spotter@${url}#${commit}": true\n`)
  await dshPlugin(world.home, 'headless', 'add', url)

  assert.equal((await world.headless(task)).stdout, 'Fixed.\n')
})

test('spotter doctor names an old plugin, with which dsh does not boot, and the cure works', async (t) => {
  const world = await createWorld(t)
  const dsh = { bundle: { patch: './cordis.patch.yml' } }
  world.write('../old/package.json', JSON.stringify({ name: 'dsh-advisors', version: '0.2.0', dsh }))
  world.write('../old/cordis.patch.yml', '- insert: [{ id: advisors, name: dsh-advisors }]\n')
  await dshPlugin(world.home, 'headless', 'add', `file:${join(world.folder, 'old')}`)
  assert.match((await world.headless(task)).stderr, /duplicate loader entry id/)

  assert.match((await world.spotter('doctor')).stdout, /dsh plugin --profile headless remove dsh-advisors/)
  await dshPlugin(world.home, 'headless', 'remove', 'dsh-advisors')
  assert.equal((await world.headless(task)).code, 0)
})

/** Makes a repository of the checkout as it is now, so that uncommitted work is tested too. */
function commitCheckout(folder) {
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const file of files.filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(folder, file))
  }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  const git = (...args) => run('git', [...identity, ...args], { cwd: folder }).trim()
  git('init', '--quiet', '--initial-branch=main')
  git('add', '.')
  git('commit', '--quiet', '--message=Snapshot')
  return { url: `git+${pathToFileURL(folder)}`, commit: git('rev-parse', 'HEAD') }
}

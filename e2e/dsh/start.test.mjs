// A plugin that does not start says so, and `spotter doctor` knows.
import assert from 'node:assert/strict'
import { renameSync } from 'node:fs'
import { test } from 'node:test'
import { createWorld } from '../support/index.mjs'
import { imitateContext } from '../support/newer-host.mjs'
import { fix, notices, task } from './story.mjs'

async function doctor(world) {
  const { code, stdout } = await world.spotter('doctor')
  return { code, line: stdout.split('\n').find((line) => /^. dsh profile headless/.test(line)) }
}

test('on a host where reading ctx.root throws, Spotter starts, and doctor shows that start', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix] } })
  assert.match((await doctor(world)).line, /no good start is on record/)
  imitateContext(world, { rootUnderSymbol: true })
  await world.headless(task)
  assert.equal(world.model.of('reviewer').length, 1)
  assert.match((await doctor(world)).line, /last good start \d{4}-\d\d-\d\d [\d:]+, on dsh 0\.1\.0-rc\.8$/)
})

test('a plugin that cannot be mounted says so once, the agent works on, and doctor fails', async (t) => {
  const world = await createWorld(t, { script: { agent: [fix, 'Fixed.'] } })
  imitateContext(world, { rootUnderSymbol: false })
  const result = await world.headless(task)
  assert.deepEqual([result.code, result.stdout], [0, 'Fixed.\n'])
  assert.equal(notices(result).length, 1)
  assert.match(notices(result)[0], /could not start in this dsh \(cannot get property "root"/)
  const { code, line } = await doctor(world)
  assert.equal(code, 1)
  assert.match(line, /failed to start at .*, on dsh 0\.1\.0-rc\.8: cannot get property "root"/)
})

test('an engine that does not start is reported before any task, and by doctor until it has started', async (t) => {
  const world = await createWorld(t)
  renameSync(world.binary, `${world.binary}.away`)
  const { host } = await world.open()
  assert.match(notices(await host.quit()).join('\n'), /The engine failed \(.*ENOENT/)
  renameSync(`${world.binary}.away`, world.binary)
  assert.match((await doctor(world)).line, /failed to start .*ENOENT/)
  await (await world.open()).host.quit()
  assert.match((await doctor(world)).line, /is installed; last good start/)
})

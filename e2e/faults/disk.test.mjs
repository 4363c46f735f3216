// Spotter's home is a small file system of its own, which fills up or turns read-only.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { notices, oneCommand, task, vagueTask } from '../dsh/story.mjs'
import { isolated } from '../hooks/support/isolation.mjs'
import { createWorld, until, write } from '../support/index.mjs'
import { Hooks, Plugin } from './support/clients.mjs'
import { advice, configure, litter, nagging, Story } from './support/story.mjs'

function fill(disk) {
  const filler = join(disk, 'filler')
  mkdirSync(filler)
  execFileSync('cp', ['-al', join(disk, 'sessions'), filler]) // Deleting one of these files then frees nothing.
  assert.throws(() => writeFileSync(join(filler, 'zeros'), Buffer.alloc(8 << 20)), /ENOSPC/)
}

const troubles = {
  'a full disk': {
    cause: /no space left on device/,
    begin: fill,
    end: (disk) => rmSync(join(disk, 'filler'), { recursive: true }),
  },
  'a read-only home': {
    cause: /read-only file system/,
    begin: (disk) => execFileSync('mount', ['-o', 'remount,bind,ro', disk]),
    end: (disk) => execFileSync('mount', ['-o', 'remount,bind,rw', disk]),
  },
}

async function worldOnDisk(t, trouble, settings) {
  const world = await createWorld(undefined, { script: { reviewer: nagging } })
  const disk = join(world.home, 'spotter')
  mkdirSync(disk)
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'spotter', disk])
  mkdirSync(join(disk, 'sessions'))
  t.after(async () => {
    execFileSync('umount', ['--lazy', disk])
    await world.close()
  })
  world.env.DSH_GRILL_HOME = join(disk, 'memory')
  configure(world, settings)
  return Object.assign(world, { spoil: () => trouble.begin(disk), repair: () => trouble.end(disk) })
}

const settled = (client) => until(async () => !(await client.workers?.())?.length)

function clientTests(name, trouble, Client) {
  test(`${name}: a closed gate stays closed, and the user can open it afterwards`, async (t) => {
    const world = await worldOnDisk(t, trouble)
    const story = new Story(new Client(world))
    await story.play('ask')
    world.spoil()
    await story.play('beHeld', 'look', 'finish', 'goOn', 'beHeld')
    world.repair()
    await story.play()
    await story.assertNothingLost()
  })

  test(`${name}: the agent works on, nothing is lost or sent, and the user hears the cause`, async (t) => {
    const world = await worldOnDisk(t, trouble)
    const story = new Story(new Client(world))
    await story.play()
    await settled(story.client)
    const requests = world.model.requests.length
    story.client.told = []
    world.spoil()
    await story.play('goOn', 'write', 'failTests', 'finish', 'look', 'finish')
    // In a read-only home a hook cannot remember that it has told, and does so with each message.
    assert.equal(story.client.told.length, 1, story.client.told.join('\n'))
    assert.match(story.client.told[0], trouble.cause)
    assert.equal(world.model.requests.length, requests)
    await story.assertNothingLost()

    world.repair()
    await story.play('goOn', 'write', 'finish')
    assert.ok(world.model.requests.length > requests, 'reviews go on')
    assert.deepEqual([story.timesHeard, litter(world)], [[1, 1], []])
  })

  test(`${name}: a review that cannot be saved is made again later, and not in a loop`, async (t) => {
    const world = await worldOnDisk(t, trouble)
    const story = new Story(new Client(world))
    world.model.script.reviewer = ({ index }) => {
      if (index === 0) world.spoil()
      return nagging
    }
    await story.play('ask', 'confirm', 'write', 'finish', 'goOn', 'look', 'finish')
    await settled(story.client)
    assert.equal(world.model.of('reviewer').length, 1)
    assert.match(story.client.told.join(), trouble.cause)

    world.repair()
    await story.play('goOn', 'look', 'finish')
    assert.equal(story.client.heard.filter((message) => message.includes(advice)).length, 1)
  })
}

function otherTests(name, trouble) {
  test(`${name}: dsh finishes its turns, keeps a closed gate, and tells the user once a session`, async (t) => {
    const world = await worldOnDisk(t, trouble)
    const held = await world.open()
    await held.send(vagueTask)
    world.spoil()
    const fresh = await held.host.session()
    world.model.script.agent = oneCommand
    for (const message of [task, 'Run echo 2.']) await fresh.send(message)
    assert.equal(fresh.logged('tool/result').length, 2)
    assert.equal(notices(held.host.output).length, 1, held.host.output.stderr)

    world.model.script.agent = ({ body }) => (body.messages.at(-1).role === 'tool' ? 'Done.' : write('a.txt', 'x'))
    await held.send('You choose.')
    assert.match(world.model.of('agent').at(-1).fresh, /Spotter holds changes/)
    assert.deepEqual([world.exists('a.txt'), world.model.of('reviewer')], [false, []])
    const told = notices(await held.host.quit())
    assert.equal(told.length, 2, told.join('\n'))
    for (const line of told) assert.match(line, trouble.cause)
  })

  test(`${name}: a command that saves fails with the cause, and leaves the file as it was`, async (t) => {
    const world = await worldOnDisk(t, trouble)
    await world.spotter('prefs', 'add', 'Use tabs')
    world.spoil()
    for (const command of ['prefs add Semicolons', 'config set gateMode off']) {
      const { code, stderr } = await world.spotter(...command.split(' '))
      assert.equal(code, 2)
      assert.match(stderr, trouble.cause)
    }
    assert.match((await world.spotter('prefs')).stdout, /Use tabs/)
    assert.match((await world.spotter('config')).stdout, /gateMode += "strict"/)
    assert.deepEqual(
      litter(world).filter((path) => !path.includes('filler')),
      [],
    )
  })
}

// With a few pages left, some saves fail and others succeed.
function nearlyFullTest(pages) {
  test(`${pages} pages of disk left: no note is lost or repeated, and no turn costs more than a review`, async (t) => {
    const world = await worldOnDisk(t, troubles['a full disk'])
    const story = new Story(new Plugin(world))
    await story.play('ask', 'confirm', 'write', 'failTests')
    world.spoil()
    const zeros = join(world.home, 'spotter', 'filler', 'zeros')
    truncateSync(zeros, statSync(zeros).size - pages * 4096)
    await story.play('finish', 'goOn', 'look', 'finish')
    assert.ok(world.model.of('reviewer').length <= 3, 'two turns and a correction')
    assert.ok(story.client.told.length <= 2, story.client.told.join('\n'))

    world.repair()
    await story.play('goOn', 'failTests', 'finish')
    await story.assertNothingLost()
    assert.deepEqual(story.timesHeard, [1, 1])
  })
}

isolated(import.meta, () => {
  for (const pages of [2, 4, 5, 6, 8]) nearlyFullTest(pages)
  for (const [name, trouble] of Object.entries(troubles)) {
    clientTests(`${name}, engine`, trouble, Plugin)
    clientTests(`${name}, hooks`, trouble, Hooks)
    otherTests(name, trouble)
  }
})

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { advice, latch, mistake, objection, task, vagueTask } from '../dsh/story.mjs'
import { bash, until, write } from '../support/index.mjs'
import {
  button,
  chip,
  chipIs,
  gone,
  inBrowser,
  newSession,
  rescript,
  sees,
  send,
  spotterTab,
  startApp,
} from './app.mjs'

test('the chip and the dock', inBrowser, async (t) => {
  const { page, world } = await startApp(t)
  const dock = page.getByRole('region', { name: "Spotter's notices" })
  const toggle = button(chip(page), 'Spotter')

  await t.test('the switch holds for its session alone', async () => {
    rescript(world, { agent: [mistake, 'Unwatched.'] })
    await toggle.press('Space')
    await chipIs(page, false)
    assert.match(await toggle.getAttribute('title'), /^Off for this session only/)
    await send(page, task)
    await sees(page, 'Unwatched.')
    const tab = await spotterTab(page)
    await sees(tab, 'No review has run yet.')
    assert.ok(await button(tab, 'Review now').isDisabled())
    assert.equal(world.model.of('reviewer').length, 0)

    await newSession(page)
    await chipIs(page, true)
    await toggle.click()
    await chipIs(page, false)
    await toggle.click()
    await chipIs(page, true)
    assert.match(await toggle.getAttribute('title'), /^On, as in the settings/)
  })

  await t.test('a review that fails is shown, and can be asked for again', async () => {
    rescript(world, { agent: [bash('echo one')], reviewer: { status: 401, text: 'the key is wrong' } })
    await send(page, task)
    await sees(dock, /not reviewed by Advisor.*the key is wrong/)
    assert.doesNotMatch(await dock.textContent(), /AUTH/)
    await button(chip(page), 'Not reviewed').click()
    await toggle.click()
    await page.getByRole('heading', { name: 'Off', exact: true }).waitFor()
    await toggle.click()
    await chipIs(page, true)
    rescript(world, {})
    await button(page, 'Review now').click()
    await sees(page.locator('.sp-tab'), 'Clean')
    await gone(button(chip(page), 'Not reviewed'))
    await gone(dock)
    await button(page, 'Review now').click()
    await sees(dock, 'Nothing is new since the last review.')
  })

  await t.test('a refusal ends when the session moves on', async () => {
    await toggle.click()
    await gone(dock)
    await toggle.click()
    await chipIs(page, true)
  })

  await t.test('a poll sends nothing that the page has, and a hidden page does not poll', async () => {
    const reply = await (await page.waitForResponse('**/dsh-spotter/poll')).json()
    assert.deepEqual(Object.keys(reply.result.value.value), ['versions'])

    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }
    await page.evaluate(setHidden, true)
    await sleep(500)
    await assert.rejects(page.waitForRequest('**/dsh-spotter/poll', { timeout: 2500 }))
    await Promise.all([page.waitForRequest('**/dsh-spotter/poll'), page.evaluate(setHidden, false)])
  })

  await t.test('in warn mode the user is told of work without a brief', async () => {
    rescript(world, { opinion: '{"verdict":"ask"}', agent: [write('eager.js', 'x\n')] })
    await newSession(page)
    await send(page, vagueTask)
    await sees(dock, 'making changes without a confirmed brief')
  })

  await t.test('a notice that was closed stays closed', async () => {
    await button(dock, 'Close').click()
    await gone(dock)
    await page.reload()
    await chipIs(page, true)
    assert.equal(await dock.count(), 0)
  })

  await t.test('a blocker that comes after the stop button is shown, and does not restart the agent', async () => {
    const review = latch()
    world.write('cart.js', '')
    rescript(world, {
      agent: [bash('echo "const total = () => sum - fee" > cart.js'), 'Written.', { hang: true }],
      reviewer: review.reply(objection()),
    })
    await newSession(page)
    await send(page, task)
    await until(() => world.model.of('reviewer').length === 1)
    await send(page, 'continue')
    await until(() => world.model.of('agent').length === 3)
    await button(page, 'Stop generating').click()
    await gone(button(page, 'Stop generating'))
    review.open()
    await sees(dock, advice) // The engine announces it when it decides against waking the agent.
    await sleep(500)
    assert.equal(world.model.of('agent').length, 3)
    await sees(await spotterTab(page), 'Not yet sent to the agent')
  })

  await t.test('an engine that dies is reported, and the page goes on', async () => {
    const processes = execFileSync('ps', ['-axo', 'pid=,command='], { encoding: 'utf8' }).split('\n')
    const engine = processes.find((line) => line.includes(world.folder) && line.endsWith('spotter serve'))
    process.kill(Number.parseInt(engine, 10), 'SIGKILL')
    await sees(dock, 'The engine failed')
    await button(page, 'Dismiss').click()
    await sees(page.getByRole('article'), 'Dismissed')
  })

  await t.test("an answer that the client cannot draw leaves the host's page working", async () => {
    await page.route('**/dsh-spotter/poll', async (route) => {
      const json = await (await route.fetch()).json()
      json.result.value.value.overview = { activity: 'from a later version' }
      await route.fulfill({ json })
    })
    await sees(page, 'Spotter could not draw this part of the page.')
    await page.getByRole('tab', { name: 'Chat' }).click()
    rescript(world, { agent: 'Still here.' })
    await send(page, 'continue')
    await sees(page, 'Still here.')
    await page.unrouteAll({ behavior: 'ignoreErrors' })
  })

  await t.test('so does a host whose API has changed under the client', async () => {
    await page.route(/dsh-spotter.*client/, async (route) => {
      const source = await (await route.fetch()).text()
      await route.fulfill({ contentType: 'text/javascript', body: source.replace('locale.register(', 'locale.gone(') })
    })
    const logged = page.waitForEvent('console', (line) => line.text().startsWith('Spotter could not add its pages'))
    await Promise.all([logged, page.reload()])
    await sees(page, 'Still here.')
    assert.equal(await chip(page).count(), 0)
  })
})

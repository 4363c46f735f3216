// What the web apps of newer hosts do differently, imitated in the pinned one.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { advice, held, mistake, objection, task } from '../dsh/story.mjs'
import { button, chip, gone, inBrowser, sees, send, startApp } from './app.mjs'

test('a newer web app', inBrowser, async (t) => {
  const script = { agent: [mistake, 'Done.', 'I disagree.'], reviewer: [objection()] }
  const { page } = await startApp(t, { advisors: held, script })
  await send(page, task)
  await sees(page, 'I disagree.')

  await t.test('the findings card does not fold away with its finished turn', async () => {
    // Newer hosts fold every node that does not place itself beside the turn.
    await page.route(/dsh-spotter.*client/, async (route) => {
      const source = await (await route.fetch()).text()
      const folding = `((definition) => ({ ...definition, buildViewNode(context) {
        const node = definition.buildViewNode(context)
        return node?.groupTree === 'turn' ? node : null
      } }))(cardDefinition)`
      const body = source.replace(
        'conversationEvents.register(cardDefinition)',
        `conversationEvents.register(${folding})`,
      )
      assert.notEqual(body, source)
      await route.fulfill({ contentType: 'text/javascript', body })
    })
    await page.reload()
    await sees(page.locator('.sp-cards'), advice)
  })

  await t.test('with the tab unpinned, the chip shows the findings in the dock', async () => {
    await page.getByRole('tab', { name: 'Spotter' }).evaluate((tab) => tab.removeAttribute('role'))
    await chip(page)
      .getByRole('button', { name: /1 open/ })
      .click()
    const details = page.locator('.sp-dock-details')
    await sees(details, advice)
    await button(details.locator('..'), 'Close').click()
    await gone(details)
  })
})

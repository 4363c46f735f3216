import assert from 'node:assert/strict'
import { test } from 'node:test'
import { vagueTask } from '../dsh/story.mjs'
import { write } from '../support/index.mjs'
import { button, choose, inBrowser, newSession, rescript, sees, send, startApp } from './app.mjs'

test('ask mode asks for each change', inBrowser, async (t) => {
  const { page, world } = await startApp(t, { clarify: { gateMode: 'ask' } })

  async function rejectThenAllow(prefix, card, answer) {
    const [rejected, allowed] = [`${prefix}-rejected.js`, `${prefix}-allowed.js`]
    rescript(world, { opinion: '{"verdict":"ask"}', agent: [write(rejected, 'x\n'), write(allowed, 'x\n'), 'Over.'] })
    await send(page, vagueTask)
    await sees(card, rejected)
    await answer('Reject')
    await sees(card, allowed)
    assert.ok(!world.exists(allowed))
    await answer('Allow once')
    await sees(page, 'Over.')
    assert.ok(world.exists(allowed) && !world.exists(rejected))
  }

  await t.test("on the host's approval card", async () => {
    const card = page.locator('[data-approval-key]')
    await rejectThenAllow('usual', card, (label) => button(card, label).click())
  })

  await t.test('on a question card in Full access, where the host shows no approval', async () => {
    await newSession(page)
    await page.getByRole('button', { name: /^Access mode/ }).click()
    await page.getByRole('menu').getByText('Full access').click()
    await page.getByText('I understand the risks').click()
    await button(page, 'Enable Full access').click()
    await button(page, 'Access mode, current: Full access').waitFor()
    await rejectThenAllow('full', page.locator('[data-question-key]'), (label) => choose(page, label))
  })
})

// One session that has something of everything, and then every view of it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { clean, held, vagueTask } from '../dsh/story.mjs'
import { call, note, verdict, write } from '../support/index.mjs'
import {
  button,
  chip,
  chipIs,
  choose,
  focused,
  globalMemory,
  gone,
  inBrowser,
  rescript,
  sees,
  send,
  settingsPanel,
  spotterTab,
  startApp,
  unfold,
} from './app.mjs'
import { inspect, tabThrough } from './inspect.mjs'

const discount = 'return sum > 100 ? sum * 0.1 : sum'
const wrongDiscount = 'The brief says 10% off, but this charges 10% of the sum: an order of 200 costs 20.'
const checkout = [
  ['blocker', 'A failed payment is swallowed, so the order ships unpaid.', 'await pay(order).catch(() => {})'],
  ['nit', 'This variable name says nothing about delivery.', 'const tmp = address(order.customer)'],
  ['nit', 'Logging here prints on every request.', "console.log('checking out now')"],
  ['nit', 'The thirty days deserve a named constant.', 'expireAfter(order, 2592000)'],
]
const question = {
  question: 'What should improve?',
  options: [{ label: 'The total' }, { label: 'The layout' }],
  recommended: 'The total',
}
const brief = {
  requirements: 'Goal: orders over 100 get 10% off.\nScope: the cart and its checkout.',
  assumptions: ['An order of exactly 100 pays the full price.'],
  paths: ['cart.js', 'checkout.js', 'gift.js'],
}

const centre = (locator) => locator.evaluate((element) => element.scrollIntoView({ block: 'center' }))

test('a session with findings', inBrowser, async (t) => {
  const app = await startApp(t, {
    advisors: { ...held, checkpoints: false },
    files: {
      'README.md': '# Shop\n',
      'ADVISORS.md': 'Money is in cents.',
      'ADVISORS.yml': 'advisors:\n  - {name: Correctness, reasoningEffort: hihg}\n  - {name: Style, enabled: false}\n',
    },
    script: {
      opinion: '{"verdict":"ask"}',
      agent: [
        call('grill_start', { task: vagueTask, questions: [question] }),
        call('grill_confirm', brief),
        write('cart.js', `${discount}\n`),
        'The discount is in.',
        'I will look at it.',
      ],
      reviewer: [verdict(note('blocker', wrongDiscount, discount, 'cart.js')), clean],
    },
  })
  const { page, world } = app
  const dock = page.getByRole('region', { name: "Spotter's notices" })
  const finding = (id) => page.getByRole('article', { name: `Finding #${id}` })
  const toggle = async (on) => {
    await button(chip(page), 'Spotter').click()
    await chipIs(page, on)
  }
  await send(page, vagueTask)
  await choose(page, 'The total')
  await choose(page, 'Confirm and start')
  await sees(page, 'I will look at it.')

  await t.test('the dock puts the gravest first, and opens to show the rest', async () => {
    await world.spotter('config', 'set', 'recordOnly', 'true')
    const notes = checkout.map((parts) => note(...parts, 'checkout.js'))
    const invented = note('concern', 'Refunds are never recorded.', 'ledger.refund(order.total)', 'checkout.js')
    rescript(world, {
      agent: [write('checkout.js', `${checkout.map(([, , line]) => line).join('\n')}\n`), 'Checkout is written.'],
      reviewer: [verdict(notes[0], notes[1], invented), clean],
    })
    await send(page, 'continue')
    await sees(dock, checkout[1][1])
    rescript(world, { agent: [write('cart.js', '// soon\n'), 'Emptied.'], reviewer: [verdict(notes[2], notes[3])] })
    await send(page, 'continue')
    await sees(dock, checkout[3][1])
    assert.match(await dock.getByRole('status').first().textContent(), /^Blocker A failed payment/)
    await dock.getByRole('button', { name: /^Show \d more/ }).click()
    await sees(dock, checkout[1][1])
    await button(dock, 'Show fewer').click()
  })

  await t.test('the tab shows the receipt, a changed finding, and what no advisor saw', async () => {
    await toggle(false)
    rescript(world, { agent: [write('gift.js', 'export const wrap = true\n'), 'Wrapped.'] })
    await send(page, 'continue')
    await sees(page, 'Wrapped.')
    await toggle(true)
    const tab = await spotterTab(page)
    await sees(tab.getByRole('region', { name: 'Latest turn' }), '1 file')
    await sees(finding(1), 'nobody has confirmed a cure')
    const gaps = tab.getByRole('region', { name: 'Gaps in the review' })
    await sees(gaps, 'gift.js')
    await gaps.getByText('1 dropped note').click()
    await sees(gaps, 'Refunds are never recorded.')
  })

  await t.test('a double click dismisses one finding, whose card stays where it is', async () => {
    await button(page, 'Open 4').click()
    await finding(4).evaluate((card) => card.scrollIntoView()) // Clear of the dock.
    const before = await finding(3).boundingBox()
    await button(finding(4), 'Dismiss').dblclick({ delay: 200 })
    await sees(finding(4), 'Dismissed')
    await button(page, 'Open 3').waitFor()
    assert.deepEqual(await finding(3).boundingBox(), before)
    await button(page, 'All 5').click()
  })

  await t.test('a dismissal takes a reason, and is undone, by keyboard', async () => {
    await button(finding(4), 'Add a reason').press('Enter')
    await focused(finding(4).getByLabel('Reason'))
    await page.keyboard.type('We read <b>these</b> logs\n')
    await sees(finding(4), 'Reason: We read <b>these</b> logs')
    await focused(button(finding(4), 'Change the reason'))

    await button(finding(5), 'Dismiss').press('Enter')
    await focused(button(finding(5), 'Reopen'))
    await page.keyboard.press('Enter')
    await focused(button(finding(5), 'Dismiss'))
    await sees(chip(page), '3 open')
  })

  await t.test('the focus is never behind the composer or the save bar', async () => {
    assert.ok((await tabThrough(button(page, 'Review now'), '.sp-tab')) > 10)
    const panel = await unfold(await settingsPanel(page, 'Advisors'))
    assert.ok((await tabThrough(panel.getByRole('switch').first(), '.sp-page')) > 30)
    await page.keyboard.press('Escape')
  })

  const preferences = [
    { id: 'a', text: 'Use pnpm, never npm.', tags: ['tools'], source: 'learned', updated: 1_790_000_000_000 },
    { id: 'b', text: 'Ask before pushing.', command: 'git push', path: 'db/**', source: 'user' },
    { id: 'c', text: '提交信息用中文。', source: 'user', enabled: false },
  ]
  world.write(globalMemory(world), JSON.stringify({ preferences }))

  for (const [locale, say] of Object.entries({ 'en-US': (en) => en, 'zh-CN': (_, zh) => zh })) {
    const reader = await app.open({ locale })
    const dialog = reader.getByRole('dialog')
    const tab = (name) => reader.getByRole('tab', { name }).click()
    const view = (name, root, show) =>
      t.test(`${name} passes axe in both themes and fits a phone, in ${locale}`, async () => {
        await show()
        await inspect(reader, `${name}-${locale}`, root)
      })

    await view('the conversation', '.sp', async () => {
      await reader.getByRole('treeitem', { name: 'A task' }).click()
      await reader.locator('.sp-dock').waitFor()
      await centre(reader.locator('.sp-cards'))
    })
    await view('the tab', '.sp-tab', async () => {
      await button(reader, say('Close all', '全部关闭')).click()
      await tab('Spotter')
      await unfold(reader.locator('.sp-tab'))
    })
    await view('the end of the tab', '.sp-tab', async () => {
      await button(reader, say('Change the reason', '修改理由')).click()
      await centre(reader.locator('.sp-table'))
    })
    await view("the advisors' settings", '.sp-page', async () => {
      await button(reader, say('Settings', '设置')).click()
      await button(dialog, say('Advisors', '顾问')).click()
      await unfold(dialog)
    })
    await view('the roster', '.sp-page', async () => {
      await tab(say('Roster', '名册'))
      await unfold(dialog)
    })
    await view('the settings of clarification', '.sp-page', async () => {
      await button(dialog, say('Clarification', '需求澄清')).click()
      await dialog.getByRole('radio').first().waitFor()
    })
    await view('a refused save', '.sp-page', async () => {
      await unfold(dialog)
      await dialog.getByLabel(say('Rounds', '追问轮数'), { exact: true }).fill('99')
      await dialog.getByLabel(say('Questions per round', '每轮问题数'), { exact: true }).fill('6')
      await button(dialog, say('Save', '保存')).click()
      await sees(dialog.locator('[data-setting=maxRounds] [data-tone=bad]'), say('whole number', '整数'))
      await world.spotter('config', 'set', 'maxQuestionsPerRound', say('2', '4'))
      await button(dialog, say('Keep mine', '保留我的')).waitFor()
    })
    await view('the preferences', '.sp-page', async () => {
      await tab(say('Preferences', '偏好'))
      await button(dialog, say('Delete', '删除')).first().click()
    })
    await view("a preference's editor", '.sp-page', () => button(dialog, say('Edit', '编辑')).last().click())
    await view("a workspace's memory", '.sp-page', async () => {
      await dialog.getByRole('combobox').selectOption({ label: 'project' })
      await unfold(dialog)
    })
    await reader.close()
  }

  await t.test('when the last notice is closed, the focus goes to the composer', async () => {
    await button(dock, 'Close all').press('Enter')
    await gone(dock)
    await focused(page.getByPlaceholder('Message the agent'))
  })

  await t.test('a branch has the findings and the brief, and its cards have their state', async () => {
    await page.getByRole('tab', { name: 'Chat' }).click()
    const polled = async () => (await page.waitForRequest('**/dsh-spotter/poll')).postDataJSON().payload.sessionId
    const parent = await polled()
    await button(page, 'Branch into a new conversation').last().click()
    while ((await polled()) === parent);
    await sees(page.locator('.sp-cards'), /^Changed$/)
    const tab = await spotterTab(page)
    await sees(tab, 'All 5')
    await sees(tab, 'Goal: orders over 100')
  })
})

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { task } from '../dsh/story.mjs'
import { bash, until } from '../support/index.mjs'
import { button, chipIs, inBrowser, sees, send, settingsPanel, startApp } from './app.mjs'

const roster = 'advisors:\n  - name: <b>Security</b>\n    tools: [read, bash]\n  - name: Style\n    enabled: false\n'

const control = (panel, label) => panel.getByLabel(label, { exact: true })
const row = (panel, name) => panel.locator(`[data-setting=${name}]`)

async function save(panel) {
  await button(panel, 'Save').click()
  await sees(panel, 'Saved, and in force now.')
}

test('the settings pages', inBrowser, async (t) => {
  const app = await startApp(t, {
    advisors: { toolRounds: 4 },
    files: { 'ADVISORS.yml': roster, 'ADVISORS.md': 'Money is in cents.' },
    script: { agent: [bash('echo one')] },
  })
  const { page, world } = app
  const file = join(world.home, 'advisors', 'config.json')
  const stored = () => JSON.parse(world.read(file))

  await t.test('a bad value is refused at its field, and nothing is saved', async () => {
    const panel = await settingsPanel(page, 'Advisors')
    await control(panel, 'Quiet turns').fill('5')
    await control(panel, 'History characters').fill('12')
    await control(panel, 'Debug log').fill('../elsewhere.log')
    await button(panel, 'Save').click()
    await sees(row(panel, 'maxHistoryChars'), 'at least 8000')
    await sees(row(panel, 'debugLog').locator('[data-tone=bad]'), 'file name')
    await control(panel, 'History characters').and(page.locator(':focus')).waitFor()
    assert.ok(!world.exists(file))
    await button(panel, 'Discard').click()
    assert.equal(await control(panel, 'Quiet turns').inputValue(), '3')
  })

  await t.test('a value shows where it comes from, and a reset uncovers the one beneath', async () => {
    const panel = await settingsPanel(page, 'Advisors')
    await sees(row(panel, 'immuneTurns'), 'Default')
    await sees(row(panel, 'toolRounds'), 'From the dsh profile')
    await control(panel, 'Tool rounds').fill('1')
    await save(panel)
    await sees(row(panel, 'toolRounds'), 'From your settings file')
    await button(panel, 'Reset Tool rounds').click()
    await sees(row(panel, 'toolRounds'), 'From the dsh profile')
    assert.equal(await control(panel, 'Tool rounds').inputValue(), '4')
    assert.deepEqual(stored(), {})
  })

  await t.test("a route picked from the host's catalogue applies at once", async () => {
    const panel = await settingsPanel(page, 'Advisors')
    assert.ok(await control(panel, 'Model').isDisabled())
    await control(panel, 'Provider').selectOption({ label: 'DeepSeek' })
    await control(panel, 'Model').selectOption('deepseek-v4-pro')
    await control(panel, 'Reasoning effort').selectOption('max')
    await control(panel, 'Instructions').fill('Mind the rounding.')
    await save(panel)
    assert.deepEqual(Object.keys(stored()).sort(), ['instructions', 'model', 'provider', 'reasoningEffort'])
    await page.keyboard.press('Escape')
    await send(page, task)
    const { body, system } = await until(() => world.model.of('reviewer')[0])
    assert.deepEqual([body.model, body.reasoning_effort], ['deepseek-v4-pro', 'max'])
    assert.match(system, /Mind the rounding\./)
  })

  await t.test('the roster shows its sources and warnings', async () => {
    const panel = await settingsPanel(page, 'Advisors', 'Roster')
    await sees(panel.getByRole('article', { name: '<b>Security</b>' }), /ADVISORS\.yml · Tools: read$/)
    await sees(panel.getByRole('article', { name: 'Style' }), 'Off')
    await sees(panel.getByRole('alert'), 'dropped: bash')
    await panel.getByText('ADVISORS.md').click()
    await sees(panel, 'Money is in cents.')
  })

  await t.test('a conflict between two tabs keeps what was typed', async () => {
    const mine = await settingsPanel(page, 'Clarification')
    await control(mine, 'Rounds').fill('7')
    await control(mine, 'Skip phrases').fill('go on，直接做')
    const other = await app.open()
    await chipIs(other, true)
    const theirs = await settingsPanel(other, 'Clarification')
    await control(theirs, 'Rounds').fill('2')
    await control(theirs, 'Gate').selectOption('strict')
    await save(theirs)
    await other.close()

    await button(mine, 'Save').click()
    await sees(mine, 'changed elsewhere')
    await sees(row(mine, 'maxRounds'), 'Saved elsewhere as: 2')
    assert.equal(await control(mine, 'Rounds').inputValue(), '7')
    assert.equal(await control(mine, 'Gate').inputValue(), 'strict')
    await save(mine)
  })

  await t.test('what each page saved survives a restart', async () => {
    const before = await settingsPanel(page, 'Advisors')
    await control(before, "Watch the agent's work").press('Space')
    await save(before)
    await app.restart()
    await chipIs(page, false)
    const values = (panel, ...labels) => Promise.all(labels.map((label) => control(panel, label).inputValue()))
    const advisors = await settingsPanel(page, 'Advisors')
    assert.deepEqual(await values(advisors, 'Model', 'Instructions'), ['deepseek-v4-pro', 'Mind the rounding.'])
    const clarify = await settingsPanel(page, 'Clarification')
    assert.deepEqual(await values(clarify, 'Gate', 'Rounds', 'Skip phrases'), ['strict', '7', 'go on, 直接做'])
  })

  await t.test('a corrupt file is reported, and left as it is', async () => {
    world.write(file, '{"enabled": tru')
    const panel = await settingsPanel(page, 'Advisors')
    await sees(panel.getByRole('alert'), 'config.json')
    await control(panel, 'Quiet turns').fill('9')
    await button(panel, 'Save').click()
    await sees(panel.getByRole('status'), 'config.json')
    assert.equal(world.read(file), '{"enabled": tru')
    assert.equal(await control(panel, 'Quiet turns').inputValue(), '9')
  })

  await t.test('the pages speak Chinese to a Chinese browser', async () => {
    const chinese = await app.open({ locale: 'zh-CN' })
    await button(chinese, '设置').click()
    await button(chinese, '需求澄清').click()
    await chinese.getByLabel('追问轮数', { exact: true }).fill('99')
    await button(chinese, '保存').click()
    await sees(row(chinese, 'maxRounds').locator('[data-tone=bad]'), /整数/)
  })
})

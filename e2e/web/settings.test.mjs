import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { latch, task } from '../dsh/story.mjs'
import { bash, until } from '../support/index.mjs'
import { button, chipIs, focused, gone, inBrowser, sees, send, settingsPanel, startApp, unfold } from './app.mjs'

const roster = 'advisors:\n  - name: <b>Security</b>\n    tools: [read, bash]\n  - name: Style\n    enabled: false\n'

const control = (panel, label) => panel.getByLabel(label, { exact: true })
const values = (panel, ...labels) => Promise.all(labels.map((label) => control(panel, label).inputValue()))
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
  const storedClarify = () => JSON.parse(world.read(join(world.home, 'spotter', 'settings.json'))).clarify
  const open = async (section) => unfold(await settingsPanel(page, section))

  await t.test('the common settings come first, and the choices of the gate are explained', async () => {
    const panel = await settingsPanel(page, 'Clarification')
    assert.ok(await panel.getByRole('radio', { name: /^Warn .*told once/ }).isChecked())
    assert.equal(await panel.locator('[data-setting]:visible').count(), 4)
  })

  await t.test('a draft outlives every way of leaving the page', async () => {
    await control(await settingsPanel(page, 'Advisors'), 'Instructions').fill('Not to be lost.')
    const dialog = page.getByRole('dialog')
    for (const leave of [
      () => page.keyboard.press('Escape'),
      () => button(dialog, 'Close').click(),
      () => page.mouse.click(4, 4),
      () => button(dialog, 'Clarification').click(),
      () => page.reload(),
    ]) {
      await leave()
      await gone(control(page, 'Instructions'))
      const panel = await settingsPanel(page, 'Advisors')
      assert.deepEqual(await values(panel, 'Instructions'), ['Not to be lost.'])
      await sees(panel, '1 unsaved change')
    }
    await button(page, 'Discard').click()
    assert.deepEqual(await values(page, 'Instructions'), [''])
  })

  await t.test('a bad value is refused at its field, though that is folded away', async () => {
    const panel = await open('Advisors')
    await control(panel, 'Quiet turns').fill('5')
    await control(panel, 'History characters').fill('12')
    await control(panel, 'Debug log').fill('../elsewhere.log')
    await panel.locator('summary', { hasText: 'Budgets' }).click()
    await button(panel, 'Save').click()
    await sees(row(panel, 'maxHistoryChars'), 'at least 8000')
    await sees(row(panel, 'debugLog').locator('[data-tone=bad]'), 'file name')
    await focused(control(panel, 'History characters'))
    assert.ok(!world.exists(file))
    await button(panel, 'Discard').click()
    assert.deepEqual(await values(panel, 'Quiet turns'), ['3'])
  })

  await t.test('a reset is part of the draft, and uncovers the value beneath', async () => {
    const panel = await open('Advisors')
    await sees(row(panel, 'immuneTurns'), 'Default')
    await sees(row(panel, 'toolRounds'), 'From the dsh profile')
    await control(panel, 'Tool rounds').fill('1')
    await save(panel)
    await sees(row(panel, 'toolRounds'), 'From your settings file')

    await control(panel, 'Quiet turns').fill('5')
    await button(panel, 'Reset Tool rounds').press('Enter')
    await focused(control(panel, 'Tool rounds'))
    await sees(panel, '2 unsaved changes')
    assert.deepEqual([await values(panel, 'Tool rounds'), stored()], [['4'], { toolRounds: 1 }])
    await button(panel, 'Discard').click()
    assert.deepEqual(await values(panel, 'Tool rounds'), ['1'])

    await button(panel, 'Reset Tool rounds').click()
    await save(panel)
    await sees(row(panel, 'toolRounds'), 'From the dsh profile')
    assert.deepEqual(stored(), {})
  })

  await t.test('what is typed during a slow save stays, as a draft', async () => {
    const panel = await open('Advisors')
    const slow = latch()
    await page.route(
      '**/dsh-spotter/save',
      (route) =>
        slow
          .reply()()
          .then(() => route.continue()),
      { times: 1 },
    )
    await control(panel, 'Instructions').fill('First.')
    await control(panel, 'Quiet turns').fill('5')
    await button(panel, 'Save').click()
    await control(panel, 'Instructions').fill('First. Second.')
    await control(panel, 'Quiet turns').fill('3') // As it was before this save.
    slow.open()
    await sees(panel, '2 unsaved changes')
    assert.deepEqual(await values(panel, 'Instructions', 'Quiet turns'), ['First. Second.', '3'])
    await save(panel)
    assert.deepEqual(stored(), { instructions: 'First. Second.', immuneTurns: 3 })
  })

  await t.test('"Saved" ends when the file changes, and provider/model fills both pickers', async () => {
    const panel = await open('Advisors')
    world.write(file, '{"model": "deepseek/deepseek-v4-flash"}')
    await gone(panel.getByText('Saved, and in force now.'))
    assert.deepEqual(await values(panel, 'Provider', 'Model'), ['deepseek-official', 'deepseek-v4-flash'])
    await button(panel, 'Reset Provider').click()
    await save(panel)
    assert.deepEqual(stored(), {})
  })

  await t.test("a conflict on the provider never leaves it with another's model", async () => {
    const panel = await open('Advisors')
    await control(panel, 'Provider').selectOption({ label: 'DeepSeek' })
    world.write(file, '{"provider": "acme", "model": "acme-1"}')
    await button(row(panel, 'provider'), 'Keep mine').click()
    await save(panel)
    assert.deepEqual(stored(), { provider: 'deepseek-official', model: '' })
    await button(panel, 'Reset Provider').click()
    await save(panel)
  })

  await t.test("a route picked from the host's catalogue applies at once", async () => {
    const panel = await open('Advisors')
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

  await t.test('the roster follows its file, and calls in force only what is', async () => {
    const panel = await settingsPanel(page, 'Advisors', 'Roster')
    const advisor = (group, name) => panel.getByRole('region', { name: group }).getByRole('article', { name })
    await sees(advisor('in force', '<b>Security</b>'), /ADVISORS\.yml · Tools: read$/)
    await advisor('that are off', 'Style').waitFor()
    await sees(panel.getByRole('alert'), 'dropped: bash')
    await panel.getByText('ADVISORS.md').click()
    await sees(panel, 'Money is in cents.')
    world.write('ADVISORS.yml', 'advisors:\n  - {name: Typo, model: deepseek-v4-por}\n')
    await sees(advisor('need correcting', 'Typo'), '"deepseek-v4-por" is not in')
    assert.equal(await panel.getByRole('region', { name: 'in force' }).count(), 0)
  })

  await t.test('a conflict is not passed over, not even by a double click', async () => {
    const panel = await open('Clarification')
    await control(panel, 'Rounds').fill('7')
    await control(panel, 'Questions per round').fill('5')
    await control(panel, 'Skip phrases').fill('ok, just do it\n直接做')
    for (const change of ['maxRounds 2', 'maxQuestionsPerRound 1', 'gateMode strict']) {
      assert.equal((await world.spotter('config', 'set', ...change.split(' '))).code, 0)
    }
    await button(panel, 'Save').dblclick()
    await sees(panel, 'Choose which value to keep')
    await sees(row(panel, 'maxRounds'), 'Changed elsewhere to: 2')
    await Promise.all([page.waitForResponse('**/dsh-spotter/save'), button(panel, 'Save').click()])
    await sees(panel, 'Choose which value to keep')
    assert.equal(storedClarify().maxRounds, 2)

    await button(row(panel, 'maxRounds'), 'Keep mine').click()
    await button(row(panel, 'maxQuestionsPerRound'), 'Take theirs').click()
    await save(panel)
    const bypassKeywords = ['ok, just do it', '直接做']
    assert.deepEqual(storedClarify(), { maxRounds: 7, maxQuestionsPerRound: 1, gateMode: 'strict', bypassKeywords })
  })

  await t.test("the roster opens on the session's workspace", async () => {
    await page.keyboard.press('Escape')
    await app.addWorkspace(join(world.folder, 'other'))
    for (const title of ['other', 'project']) {
      await page.getByRole('treeitem', { name: title }).hover()
      await page.getByRole('button', { name: new RegExp(`^New session in ${title}`, 'i') }).click()
      await chipIs(page, true)
      const panel = await settingsPanel(page, 'Advisors', 'Roster')
      await panel.locator('option:checked', { hasText: title }).waitFor({ state: 'attached' })
      await page.keyboard.press('Escape')
    }
  })

  await t.test('what each page saved survives a restart', async () => {
    const before = await open('Advisors')
    await control(before, "Watch the agent's work").press('Space')
    await control(before, 'Tokens per session').fill('500.000')
    await save(before)
    await app.restart()
    await chipIs(page, false)
    const labels = ['Model', 'Instructions', 'Tokens per session']
    assert.deepEqual(await values(await open('Advisors'), ...labels), [
      'deepseek-v4-pro',
      'Mind the rounding.',
      '500000',
    ])
    assert.deepEqual(await values(await open('Clarification'), 'Skip phrases'), ['ok, just do it\n直接做'])
  })

  await t.test('a corrupt file is reported until it is repaired, and left as it is', async () => {
    world.write(file, '{"enabled": tru')
    const panel = await open('Advisors')
    await sees(panel.getByRole('alert'), 'config.json')
    await control(panel, 'Quiet turns').fill('9')
    await button(panel, 'Save').click()
    await sees(panel.getByRole('status'), 'config.json')
    assert.equal(world.read(file), '{"enabled": tru')
    world.write(file, '{}')
    await gone(panel.getByRole('alert'))
    await sees(panel.getByRole('status'), '1 unsaved change')
  })

  await t.test('a section that the profile has turned off says so, and is not called in force', async () => {
    world.configure({ patch: [{ id: 'dsh-grill-first', disabled: true }] })
    await app.restart()
    const panel = await open('Clarification')
    await sees(panel, 'turned off in the dsh profile')
    assert.ok(await control(panel, 'Clarify vague tasks').isDisabled())
    await control(panel, 'Rounds').fill('4')
    await button(panel, 'Save').click()
    await sees(panel, 'It applies once the profile turns this on.')
  })
})

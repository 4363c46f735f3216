import assert from 'node:assert/strict'
import { test } from 'node:test'
import { until } from '../support/index.mjs'
import { button, focused, globalMemory, gone, inBrowser, sees, settingsPanel, startApp } from './app.mjs'

const projectMemory = '.dsh/grill-first/memory.json'

const seeds = Array.from({ length: 60 }, (_, n) => ({
  id: `seed-${n}`,
  text: `Habit ${n}`,
  tags: [n % 2 ? 'odd' : 'even'],
  source: 'learned',
  updated: 1_700_000_000_000 + n,
}))

const manager = (page) => settingsPanel(page, 'Clarification', 'Preferences')
const entry = (panel, text) =>
  panel.getByRole('listitem').filter({ has: panel.page().getByText(text, { exact: true }) })
const textOf = (panel) => panel.getByRole('form').getByRole('textbox').first()

async function save(panel) {
  await button(panel, 'Save').click()
  await gone(textOf(panel))
}

test('the preference manager', inBrowser, async (t) => {
  const project = {
    preferences: [],
    project_context: ['Freeze the API', 'Round to cents', 'Node 24 only'],
    history: [
      { task: 'The API', requirements: 'Freeze the API', date: '2026-01-02' },
      { task: 'Rounding', requirements: 'Round to cents', date: '2026-01-03' },
    ],
  }
  const { page, world } = await startApp(t, { files: { [projectMemory]: JSON.stringify(project) } })
  const store = (preferences) => world.write(globalMemory(world), JSON.stringify({ preferences }))
  const stored = () => JSON.parse(world.read(globalMemory(world))).preferences
  const storedAs = (id) => stored().find((preference) => preference.id === id)
  const changeElsewhere = (id, fields) => store(stored().map((old) => (old.id === id ? { ...old, ...fields } : old)))
  store(seeds)
  const panel = await manager(page)
  const filter = panel.getByRole('searchbox')
  const listed = () => panel.getByRole('listitem').locator('.sp-prose').allTextContents()

  await t.test('it lists the newest first, a page at a time', async () => {
    await sees(panel, '60 preferences')
    assert.match(await panel.getByRole('listitem').first().textContent(), /^Habit 59Learned/)
    assert.equal(await entry(panel, 'Habit 0').count(), 0)
    await panel.getByRole('button', { name: 'Show more' }).click()
    await entry(panel, 'Habit 0').waitFor()
  })

  await t.test('a switch leaves its row where it is', async () => {
    const toggle = entry(panel, 'Habit 20').getByRole('switch')
    await toggle.scrollIntoViewIfNeeded()
    const before = [await listed(), await toggle.boundingBox()]
    await toggle.click()
    await entry(panel, 'Habit 20').getByRole('switch', { checked: false }).waitFor()
    assert.deepEqual([await listed(), await toggle.boundingBox()], before)
    await toggle.click()
    await until(() => storedAs('seed-20').enabled)
  })

  await t.test('a preference is added, edited and turned off by keyboard', async () => {
    await button(panel, 'Add').press('Enter')
    await focused(textOf(panel))
    await page.keyboard.press('Escape')
    await focused(button(panel, 'Add'))
    await page.keyboard.press('Enter')
    await button(panel, 'Save').press('Enter')
    await focused(textOf(panel).and(page.locator('[aria-invalid=true]')))
    await page.keyboard.type('Use <b>tabs</b>')
    await page.keyboard.press('Tab')
    await page.keyboard.type('style，lint\n')
    await sees(entry(panel, 'Use <b>tabs</b>'), 'Added by you')
    await focused(button(panel, 'Add'))

    await button(entry(panel, 'Use <b>tabs</b>'), 'Edit').press('Enter')
    await textOf(panel).fill('Indent with spaces')
    await save(panel)
    await focused(button(entry(panel, 'Indent with spaces'), 'Edit'))
    await entry(panel, 'Indent with spaces').getByRole('switch').press('Space')
    const { tags } = await until(() => stored().find(({ text, enabled }) => text.startsWith('Indent') && !enabled))
    assert.deepEqual(tags, ['style', 'lint'])
  })

  await t.test('a draft outlives Escape and a reload', async () => {
    await button(entry(panel, 'Habit 57'), 'Edit').click()
    await textOf(panel).fill('Not to be lost')
    for (const leave of [() => page.keyboard.press('Escape'), () => page.reload()]) {
      await leave()
      await gone(panel)
      assert.equal(await textOf(await manager(page)).inputValue(), 'Not to be lost')
    }
    await button(panel, 'Cancel').click()
    assert.equal(storedAs('seed-57').text, 'Habit 57')
  })

  await t.test('a rule is shown and edited', async () => {
    await button(entry(panel, 'Habit 57'), 'Edit').click()
    await panel.getByLabel('Ask before a command').fill('git  push')
    await panel.getByLabel('Ask before a change').fill('db/[')
    await button(panel, 'Save').click()
    await focused(panel.getByLabel('Ask before a change').and(page.locator('[aria-invalid=true]')))
    await panel.getByLabel('Ask before a change').fill('db/**')
    await save(panel)
    await sees(entry(panel, 'Habit 57'), 'ask before running git push')
    assert.deepEqual([storedAs('seed-57').command, storedAs('seed-57').path], ['git push', 'db/**'])
  })

  await t.test('the filter matches only what a row shows', async () => {
    for (const [text, count] of Object.entries({ use: 0, 'added by you': 1, add: 0, 'git push': 1 })) {
      await filter.fill(text)
      await sees(panel, `${count} of 61 preferences`)
    }
  })

  await t.test('a batch covers the whole filtered list, and nothing else', async () => {
    await filter.fill('ODD')
    await sees(panel, '30 of 61 preferences')
    await button(panel, 'Disable these').click()
    await sees(panel, '30 of 30 done.')
    const off = stored().filter(({ enabled, source }) => enabled === false && source === 'learned')
    assert.deepEqual(
      off.map(({ tags }) => tags[0]),
      Array(30).fill('odd'),
    )

    await filter.fill('Habit 1')
    await button(panel, 'Enable these').click()
    await sees(panel, '6 of 6 done.')
  })

  await t.test('a duplicate is refused, and the report before it ends', async () => {
    await button(panel, 'Add').click()
    await textOf(panel).fill('habit 11.')
    await button(panel, 'Save').click()
    await sees(panel, 'That is in the list already.')
    assert.equal(await panel.getByText('6 of 6 done.').count(), 0)
    await button(panel, 'Cancel').click()
  })

  await t.test('a batch delete asks again', async () => {
    await filter.fill('even')
    await button(panel, 'Delete these').click()
    await button(panel.getByRole('alertdialog', { name: 'Delete 30 preferences?' }), 'Cancel').click()
    assert.equal(stored().length, 61)
    await button(panel, 'Delete these').click()
    await button(panel, 'Yes, delete').click()
    await sees(panel, 'No preference matches.')
    assert.equal(stored().length, 31)
    await filter.fill('')
  })

  await t.test('after a delete the focus is on the next row', async () => {
    await button(entry(panel, 'Habit 45'), 'Delete').press('Enter')
    await button(panel, 'Yes, delete').press('Enter')
    await focused(entry(panel, 'Habit 43'))
  })

  await t.test('a preference from elsewhere appears in the open tab', async () => {
    await world.spotter('prefs', 'add', 'From the terminal')
    await entry(panel, 'From the terminal').waitFor()
  })

  await t.test("saving tags keeps somebody else's new text", async () => {
    await panel.getByRole('button', { name: 'Show more' }).click()
    await button(entry(panel, 'Habit 11'), 'Edit').click()
    await panel.getByLabel('Tags').fill('mine')
    changeElsewhere('seed-11', { text: 'Theirs' })
    await save(panel)
    assert.deepEqual([storedAs('seed-11').text, storedAs('seed-11').tags], ['Theirs', ['mine']])
  })

  await t.test('two texts are a conflict, which only the user settles', async () => {
    await button(entry(panel, 'Theirs'), 'Edit').click()
    await textOf(panel).fill('Mine')
    changeElsewhere('seed-11', { text: 'Theirs again' })
    await button(panel, 'Save').dblclick()
    await focused(panel.getByRole('alert').filter({ hasText: 'Changed elsewhere to: Theirs again' }))
    assert.equal(storedAs('seed-11').text, 'Theirs again')
    await button(panel, 'Keep mine').click()
    await save(panel)
    assert.equal(storedAs('seed-11').text, 'Mine')
  })

  await t.test('a delete does not take what was rewritten after the question', async () => {
    await button(panel, 'Delete these').click()
    changeElsewhere('seed-13', { text: 'Worth keeping' })
    await button(panel, 'Yes, delete').click()
    await sees(panel, /0 of 31 done\. .*changed elsewhere/)
    assert.equal(stored().length, 31)
  })

  await t.test('the text of a preference that was deleted is kept', async () => {
    await button(entry(panel, 'Mine'), 'Edit').click()
    await textOf(panel).fill('Mine again')
    store(stored().filter(({ id }) => id !== 'seed-11'))
    await sees(panel, 'deleted elsewhere')
    await save(panel)
    await sees(entry(panel, 'Mine again'), /^mine$/)
  })

  await t.test('with memory off, the page says that nothing applies', async () => {
    await world.spotter('config', 'set', 'memoryEnabled', 'false')
    await sees(panel, 'Memory is off')
    await panel.getByRole('combobox').selectOption({ label: 'project' })
    await sees(panel, /^No preferences yet\.$/)
  })

  await t.test('a workspace has its own preferences, context and history', async () => {
    const context = panel.getByRole('region', { name: 'Project context' })
    const history = panel.getByRole('region', { name: 'Task history' })
    for (const [opener, text] of [
      [button(panel, 'Add'), 'Only here'],
      [button(entry(context, 'Node 24 only'), 'Edit'), 'Node 26 only'],
      [button(context, 'Add context'), 'Deploys on Fridays'],
    ]) {
      await opener.click()
      await textOf(panel).fill(text)
      await save(panel)
    }
    await button(entry(context, 'Freeze the API'), 'Delete').click()
    await button(panel.getByRole('alertdialog', { name: 'from the task history too' }), 'Yes, delete').click()
    await gone(entry(history, 'The API'))
    await history.getByText('Brief of 2026-01-03').click()
    await sees(history, 'Round to cents')
    await button(history, 'Delete').click()
    await button(panel, 'Yes, delete').click()
    await sees(history, 'No brief has been saved')

    const saved = JSON.parse(world.read(projectMemory))
    assert.deepEqual(
      [saved.preferences.map(({ text }) => text), saved.project_context, saved.history],
      [['Only here'], ['Node 26 only', 'Deploys on Fridays'], []],
    )
    assert.equal(stored().length, 31)
  })
})

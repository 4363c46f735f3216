import assert from 'node:assert/strict'
import { test } from 'node:test'
import { until } from '../support/index.mjs'
import { button, chipIs, globalMemory, gone, inBrowser, sees, settingsPanel, startApp } from './app.mjs'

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
const textOf = (panel) => panel.getByRole('textbox', { name: 'Preference', exact: true })

async function save(panel) {
  await button(panel, 'Save').click()
  await gone(textOf(panel))
}

test('the preference manager', inBrowser, async (t) => {
  const project = { preferences: [], project_context: ['The API is frozen', 'Node 24 only'] }
  const app = await startApp(t, { files: { [projectMemory]: JSON.stringify(project) } })
  const { page, world } = app
  world.write(globalMemory(world), JSON.stringify({ preferences: seeds }))
  const stored = () => JSON.parse(world.read(globalMemory(world))).preferences
  const panel = await manager(page)
  const filter = panel.getByRole('searchbox')

  await t.test('it lists the newest first, a page at a time', async () => {
    await sees(panel, '60 preferences')
    assert.match(await panel.getByRole('listitem').first().textContent(), /^Habit 59Learned/)
    assert.equal(await entry(panel, 'Habit 0').count(), 0)
    await panel.getByRole('button', { name: 'Show more' }).click()
    await entry(panel, 'Habit 0').waitFor()
  })

  await t.test('a preference is added, edited and turned off by keyboard', async () => {
    await button(panel, 'Add').press('Enter')
    await page.keyboard.press('Escape')
    await button(panel, 'Add').and(page.locator(':focus')).press('Enter')
    await button(panel, 'Save').press('Enter')
    await textOf(panel).and(page.locator('[aria-invalid=true]')).waitFor()
    await textOf(panel).fill('Use <b>tabs</b>')
    await page.keyboard.press('Tab')
    await page.keyboard.type('style，lint\n')
    await sees(entry(panel, 'Use <b>tabs</b>'), 'Added by you')

    await button(entry(panel, 'Use <b>tabs</b>'), 'Edit').press('Enter')
    await textOf(panel).fill('Use spaces')
    await save(panel)
    await entry(panel, 'Use spaces').getByRole('switch').press('Space')
    const { tags } = await until(() => stored().find(({ text, enabled }) => text === 'Use spaces' && !enabled))
    assert.deepEqual(tags, ['style', 'lint'])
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

  await t.test('a conflict between two tabs', async (t) => {
    const other = await app.open()
    t.after(() => other.close())
    await chipIs(other, true)
    const theirs = await manager(other)

    await t.test('keeps the text, and shows the other one', async () => {
      for (const [tab, text] of [
        [panel, 'Mine'],
        [theirs, 'Theirs'],
      ]) {
        await button(entry(tab, 'Habit 11'), 'Edit').click()
        await textOf(tab).fill(text)
      }
      await save(theirs)
      await button(panel, 'Save').click()
      await sees(entry(panel, 'Theirs'), 'your text is kept')
      assert.equal(await textOf(panel).inputValue(), 'Mine')
      await save(panel)
      assert.equal(stored().find(({ id }) => id === 'seed-11').text, 'Mine')
    })

    await t.test('stops a batch, and says how far it came', async () => {
      await button(theirs, 'Delete these').click()
      await button(theirs, 'Yes, delete').click()
      await sees(theirs, /0 of 31 done\. .*changed elsewhere/)
      assert.equal(stored().length, 31)
    })

    await t.test('keeps the text of a preference that was deleted', async () => {
      await button(entry(panel, 'Mine'), 'Edit').click()
      await textOf(panel).fill('Mine again')
      await button(entry(theirs, 'Mine'), 'Delete').click()
      await button(theirs, 'Yes, delete').click()
      await sees(theirs, '30 preferences')
      await button(panel, 'Save').click()
      await sees(panel, 'deleted elsewhere')
      await save(panel)
      await entry(panel, 'Mine again').waitFor()
    })
  })

  await t.test('a workspace has its own preferences and context', async () => {
    await panel.getByRole('combobox').selectOption({ label: 'project' })
    await sees(panel, 'No preferences yet.')
    await button(panel, 'Add').click()
    await textOf(panel).fill('Only here')
    await save(panel)
    await button(entry(panel, 'The API is frozen'), 'Delete').click()
    await button(panel, 'Yes, delete').click()
    await gone(entry(panel, 'The API is frozen'))
    const { preferences, project_context } = JSON.parse(world.read(projectMemory))
    assert.deepEqual([preferences.map(({ text }) => text), project_context], [['Only here'], ['Node 24 only']])
    assert.equal(stored().length, 31)
  })
})

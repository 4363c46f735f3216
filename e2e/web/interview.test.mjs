import assert from 'node:assert/strict'
import { test } from 'node:test'
import { vagueTask } from '../dsh/story.mjs'
import { call } from '../support/index.mjs'
import { button, choose, inBrowser, sees, send, spotterTab, startApp } from './app.mjs'

const requirements = [
  '> qty*unit*rate in pkg/__init__.py and src/**/*.ts',
  '3. see https://example.com/a_b~c?x=[1] <!-- and this -->',
  '7.   $a$ \\(b\\) &amp; ```c```',
  `${'A line that is longer than the card is wide. '.repeat(4)}The end.`,
].join('\n')
const commands = ['cd web\nnpm test']
const shown = `${requirements}\n\nCommands that must pass:\n- cd web\n  npm test`
const ask = (question) => ({ question, options: [{ label: 'This' }, { label: 'That' }], recommended: 'That' })
const long = `Which one? ${'Here is some background. '.repeat(60)}`

test('the cards of an interview', inBrowser, async (t) => {
  const confirm = call('grill_confirm', { requirements, commands })
  const app = await startApp(t, {
    clarify: { gateMode: 'strict' },
    script: {
      agent: [
        call('grill_start', { task: vagueTask, questions: [ask(long), ask('Second?')] }),
        call('grill_start', { task: vagueTask, mode: 'continue', questions: [ask('Third?'), ask('Fourth?')] }),
        confirm,
        confirm,
        'I will wait.',
        confirm,
        'Started.',
      ],
    },
  })
  const { page, world } = app
  const card = page.locator('[data-question-key]')
  const told = () => world.model.of('agent').at(-1).text
  const submitted = async (act) => {
    const key = await card.getAttribute('data-question-key')
    await act()
    await page.locator(`[data-question-key="${key}"]`).waitFor({ state: 'detached' })
  }

  await t.test('a long question leaves its options in view', async () => {
    await send(page, vagueTask)
    await sees(card, 'Which one?')
    const option = await card.getByRole('radio', { name: 'That' }).boundingBox()
    const submit = await button(card, 'Submit').boundingBox()
    assert.ok(option.y + option.height <= submit.y && submit.y + submit.height <= page.viewportSize().height)
  })

  await t.test('taking all recommendations finishes the card, and another choice leads on', async () => {
    await choose(page, 'Take all the recommendations')
    await sees(card.getByRole('heading'), 'Third?')
    assert.match(told(), /"Second\?",\s+"answer": "That"/)
    await choose(page, 'This')
    await sees(card.getByRole('heading'), 'Fourth?')
    await choose(page, 'This')
  })

  await t.test('the brief is shown exactly, with nothing cut off at the side', async () => {
    await sees(card, 'Confirm and start')
    assert.equal((await card.locator('pre').innerText()).trimEnd(), shown)
    assert.ok(await card.locator('pre').evaluate((block) => block.scrollWidth <= block.clientWidth))
  })

  await t.test("another plugin's card keeps the host's look", async () => {
    const font = () => card.locator('pre').evaluate((block) => getComputedStyle(block).font)
    const own = await font()
    await card.locator('a').evaluate((mark) => mark.removeAttribute('href'))
    assert.notEqual(await font(), own)
  })

  await t.test('typed words survive a click, and are no yes', async () => {
    for (const [words, label] of [
      ['keep the logo', 'Change it'],
      ['only on mobile', 'Confirm and start'],
    ]) {
      await submitted(async () => {
        await card.getByRole('textbox').fill(words)
        await choose(page, label)
      })
    }
    await sees(page, 'I will wait.')
    assert.match(told(), /"feedback": "keep the logo"[\s\S]*"feedback": "only on mobile"/)
    assert.doesNotMatch(told(), /"confirmed": true/)
  })

  await t.test('after a restart the page says that changes are still held', async () => {
    await app.restart()
    await sees(page, 'Changes are still held')
  })

  await t.test('the confirmed brief is what was shown', async () => {
    await send(page, 'go on')
    await choose(page, 'Confirm and start')
    await sees(page, 'Started.')
    const brief = (await spotterTab(page)).getByRole('region', { name: 'Brief' })
    await sees(brief, 'Confirmed')
    assert.equal(await brief.locator('.sp-prose').innerText(), requirements)
    assert.equal(await brief.locator('dd code').innerText(), commands[0])
  })
})

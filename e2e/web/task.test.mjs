import assert from 'node:assert/strict'
import { test } from 'node:test'
import { clean, latch, mistake, vagueTask, wrongLine } from '../dsh/story.mjs'
import { call, note, verdict, write } from '../support/index.mjs'
import { button, chip, chipIs, choose, gone, inBrowser, sees, send, spotterTab, startApp } from './app.mjs'

const markup = '<img src=x onerror="window.ran=1"> **bold** [link](x)'
const advice = `The fee is subtracted. ${markup}`
const requirements = `Goal: add the fee to the total ${markup}`
const question = {
  question: 'What should improve?',
  options: [{ label: 'The total' }, { label: 'The layout' }],
  recommended: 'The total',
}

test('a task goes from questions to brief to finding to dismissal', inBrowser, async (t) => {
  const review = latch()
  const usage = { prompt_tokens: 5000, prompt_cache_hit_tokens: 3800, completion_tokens: 77 }
  const app = await startApp(t, {
    clarify: { gateMode: 'strict' },
    advisors: { checkpoints: false },
    script: {
      opinion: '{"verdict":"ask"}',
      agent: [
        write('early.js', 'too soon\n'),
        call('grill_start', { task: vagueTask, questions: [question] }),
        call('grill_confirm', { requirements, paths: ['cart.js'] }),
        mistake,
        'The total is done.',
        'It stays as it is.',
      ],
      reviewer: ({ index }) =>
        review.reply({ usage, text: index === 0 ? verdict(note('blocker', advice, wrongLine, 'cart.js')) : clean })(),
    },
  })
  const { page, world } = app
  const finding = page.getByRole('article', { name: 'Finding #1' })

  await t.test('nothing changes until the user confirms the brief', async () => {
    await send(page, vagueTask)
    await choose(page, 'The total')
    await sees(page.locator('[data-question-key]'), 'Goal: add the fee to the total <img')
    assert.ok(!world.exists('early.js') && !world.exists('cart.js'))
    await choose(page, 'Confirm and start')
    await sees(page, 'The total is done.')
    assert.equal(world.read('cart.js'), `${wrongLine}\n`)
  })

  await t.test('the chip follows the review, whose finding gets a card', async () => {
    await sees(chip(page), 'Reviewing')
    review.open()
    await sees(page, 'It stays as it is.')
    await sees(chip(page), '1 open')
    for (const text of ['Blocker', 'Advisor', 'cart.js', wrongLine, 'Sent to the agent']) await sees(finding, text)
  })

  await t.test('the clean review that follows adds nothing', async () => {
    await chip(page).getByText('1 open').click()
    await sees(page.getByRole('row', { name: /^Advisor deepseek/ }), 'Clean')
    await page.getByRole('tab', { name: 'Chat' }).click()
    await finding.waitFor()
    assert.equal(await page.getByRole('article').count(), 1)
    assert.equal(await page.locator('.sp-dock').count(), 0)
  })

  await t.test('markup from a model stays text', async () => {
    await sees(finding, advice)
    await sees(await spotterTab(page), requirements)
    await sees(finding, advice)
    assert.equal(await page.locator('.sp :is(img, a, b)').count(), 0)
    assert.equal(await page.evaluate(() => window.ran), undefined)
  })

  await t.test('after a restart the tab has the brief, the finding and the tokens', async () => {
    await app.restart()
    await chipIs(page, true)
    await sees(chip(page), '1 open')
    const tab = await spotterTab(page)
    await sees(tab.getByRole('region', { name: 'Brief' }), 'Confirmed')
    const cells = await tab
      .getByRole('row', { name: /^Advisor deepseek/ })
      .getByRole('cell')
      .allTextContents()
    assert.deepEqual(cells, ['Clean', '2', '7,600', '2,400', '154'])
  })

  await t.test('a dismissal shows in the tab, the chip and the card', async () => {
    await button(finding, 'Dismiss').press('Enter')
    await sees(finding, 'Dismissed')
    await gone(chip(page).getByText('1 open'))
    await page.getByRole('tab', { name: 'Chat' }).click()
    await sees(page.locator('.sp-cards'), 'Dismissed')
    assert.equal(world.model.of('agent').length, 6)
  })
})

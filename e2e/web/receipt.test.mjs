import assert from 'node:assert/strict'
import { test } from 'node:test'
import { fix, latch, task } from '../dsh/story.mjs'
import { gone, inBrowser, rescript, sees, send, startApp } from './app.mjs'

test('the receipt stands above the composer, follows the review, and ends with its turn', inBrowser, async (t) => {
  const review = latch()
  const { page, world } = await startApp(t, { script: { agent: [fix, 'Fixed.'], reviewer: review.reply() } })
  const receipt = page.getByRole('region', { name: "Spotter's receipt" })
  assert.equal(await receipt.count(), 0)
  await send(page, task)
  await sees(receipt, 'review running')
  review.open()
  await sees(receipt, /^reviewed$/)
  assert.match(await receipt.textContent(), /^Spotter · 1 file · tests not run/)

  await world.spotter('config', 'set', 'receipt', 'false')
  await gone(receipt)
  await world.spotter('config', 'unset', 'receipt')
  await receipt.waitFor()

  rescript(world, { agent: 'It adds the fee.' })
  await send(page, 'What does total() do now?')
  await sees(page, 'It adds the fee.')
  await gone(receipt)
})

// Times the preference manager and the session tab at scale, in Chromium against the real dsh.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { task } from '../e2e/dsh/story.mjs'
import { button, chip, globalMemory, sees, send, settingsPanel, spotterTab, startApp } from '../e2e/web/app.mjs'
import { count } from './lib/format.mjs'
import { median, range } from './lib/sample.mjs'
import { writeLedger } from './lib/stored.mjs'

const rounds = 5

/**
 * Resolves to `[{ view, action, ms }]`. Each time is the median of five, from the
 * user's input until the frame that shows its result, the engine's work included.
 */
export async function measureWeb({ preferences = 2000, findings = 1000 } = {}) {
  const app = await startApp()
  try {
    return [...(await timeTab(app, findings)), ...(await timeManager(app, preferences))]
  } finally {
    await app.close()
  }
}

async function timeManager({ page, world }, size) {
  const preferences = range(size).map((n) => ({
    id: `p${n}`,
    text: `Preference ${n}: keep functions short, and name each after what it returns.`,
    tags: [`topic-${n % 20}`],
    source: 'learned',
    updated: 1_700_000_000_000 + n,
  }))
  return sample(`Preferences (${count(size)})`, page, async (time) => {
    world.write(globalMemory(world), JSON.stringify({ preferences }))
    await settingsPanel(page, 'Clarification')
    const dialog = page.getByRole('dialog')
    const shows = (text) => ['[role=tabpanel]:not([hidden])', text]
    await time('open', () => dialog.getByRole('tab', { name: 'Preferences' }).click(), shows(`${count(size)} pref`))
    await time('filter', () => dialog.getByRole('searchbox').fill('topic-7'), shows(`${count(size / 20)} of`))
    await dialog.getByRole('searchbox').fill('')
    await time('disable one', () => dialog.getByRole('switch').first().click(), ['.sp-entry[data-enabled=false]', ''])
    await time('disable all', () => button(dialog, 'Disable these').click(), shows(`${count(size - 1)} done`))
    await button(dialog, 'Delete these').click()
    await time('delete all', () => button(dialog, 'Yes, delete').click(), shows('No preferences yet'))
    await page.keyboard.press('Escape')
  })
}

async function timeTab({ page, world }, size) {
  await send(page, task)
  await sees(page, 'Done.')
  addFindings(world, size)
  await sees(chip(page), `${count(size)} open`)
  let open = size
  return sample(`Session tab (${count(size)} findings)`, page, async (time) => {
    const shows = (text) => ['.sp-tab', text]
    await time('open', () => spotterTab(page), shows(`All ${count(size)}`))
    await time('dismiss one', () => button(page, 'Dismiss').first().click(), shows(`Open ${count(--open)}`))
    await time('show 200 more', () => page.getByText('Show more').click(), shows(`${count(size - 225)} left`))
    await time('filter', () => page.getByText(/^Open \d/).click(), ['.sp-tab [aria-pressed=true]', 'Open'])
    await page.getByRole('tab', { name: 'Chat' }).click()
  })
}

function addFindings(world, size) {
  const [session] = readdirSync(join(world.home, 'spotter', 'sessions'))
  const finding = (n) => ({
    severity: ['nit', 'concern', 'blocker'][n % 3],
    evidence: { path: `src/handlers/handler${n}.js`, quote: `await db.query(statement${n}).catch(() => {})` },
    session,
  })
  writeLedger(world, range(size).map(finding))
}

async function sample(view, page, round) {
  const times = new Map()
  async function time(action, act, expected) {
    const stopwatch = await page.evaluateHandle(startStopwatch, expected)
    await act()
    times.set(action, [...(times.get(action) ?? []), await stopwatch.evaluate(({ elapsed }) => elapsed)])
  }
  for (const _ of range(rounds)) await round(time)
  return [...times].map(([action, samples]) => ({ view, action, ms: median(samples) }))
}

// Runs in the page, so that the driver's own delays do not count.
function startStopwatch([selector, text]) {
  const { promise, resolve, reject } = Promise.withResolvers()
  setTimeout(() => reject(new Error(`${selector} never showed "${text}"`)), 60_000)
  const listening = new AbortController()
  function start() {
    listening.abort()
    const begun = performance.now()
    const look = () => {
      if (document.querySelector(selector)?.textContent.includes(text))
        setTimeout(() => resolve(performance.now() - begun))
      else requestAnimationFrame(look)
    }
    requestAnimationFrame(look)
  }
  for (const input of ['click', 'input']) addEventListener(input, start, { capture: true, signal: listening.signal })
  return { elapsed: promise }
}

// What every view must satisfy, in each theme and at each width.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import axe from 'axe-core'
import { until } from '../support/index.mjs'

const wide = { width: 1100, height: 800 }
const phone = { width: 390, height: 800 }

/** Checks the view that `page` shows. With SPOTTER_SCREENSHOTS set to a folder, it also saves pictures there. */
export async function inspect(page, name, root) {
  const faults = []
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  for (const [theme, size] of [
    ['light', wide],
    ['dark', { width: 560, height: 800 }],
    ['dark', phone],
  ]) {
    await page.setViewportSize(size)
    await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' })
    await page.locator(theme === 'dark' ? 'body[data-ds-dark-theme]' : 'body:not([data-ds-dark-theme])').waitFor()
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)))
    const found = await page.evaluate(layoutFaults, root)
    if (size.width !== 560) {
      found.push(...(await page.evaluate(axeFaults, root)))
      await saveScreenshot(page, `${name}-${theme}-${size.width}`)
    }
    faults.push(...found.map((fault) => `${theme}, ${size.width} px: ${fault}`))
  }
  await page.setViewportSize(wide)
  await page.emulateMedia({ colorScheme: 'light' })
  assert.deepEqual(faults, [])
}

async function saveScreenshot(page, name) {
  if (!process.env.SPOTTER_SCREENSHOTS) return
  await page.screenshot({ path: join(process.env.SPOTTER_SCREENSHOTS, `${name}.png`) })
}

// This and the functions below run in the page.
async function axeFaults(root) {
  // axe cannot measure contrast under the host's layers and fades, or under what sticks to the edge of a scrolling area.
  const plain = document.head.appendChild(document.createElement('style'))
  plain.textContent = `
    *, ::before, ::after { background-image: none !important }
    body :not(:has(${root}), ${root}, ${root} *) { visibility: hidden !important }`
  const sticky = [...document.querySelectorAll('*')].filter((each) => getComputedStyle(each).position === 'sticky')
  for (const { style } of sticky) style.position = 'static'
  const { violations, incomplete } = await globalThis.axe.run(root)
  for (const { style } of sticky) style.position = ''
  plain.remove()
  const hasWords = ({ any }) => any[0]?.data?.messageKey !== 'shortTextContent'
  const unmeasured = incomplete
    .filter(({ id }) => id === 'color-contrast')
    .map(({ id, nodes }) => ({ id, nodes: nodes.filter(hasWords) }))
  return [...violations, ...unmeasured].flatMap(({ id, nodes }) =>
    nodes.map(({ html, any, failureSummary }) => `${id}: ${any[0]?.message ?? failureSummary}: ${html.slice(0, 120)}`),
  )
}

function layoutFaults(root) {
  const faults = []
  for (const view of document.querySelectorAll(root)) {
    const right = Math.min(view.getBoundingClientRect().right, innerWidth)
    for (const element of view.querySelectorAll('h2, h3, p, label, strong, summary, button, input, select, td')) {
      if (!element.checkVisibility()) continue
      const box = element.getBoundingClientRect()
      const what = element.outerHTML.slice(0, 120)
      if (box.right > right + 1 || box.left < 0) faults.push(`cut off: ${what}`)
      if (box.width < 90 && box.height > 50) faults.push(`squeezed: ${what}`)
    }
  }
  return faults
}

/** Tabs through a view from `first`, and fails at a control that something covers. Returns how many it met. */
export async function tabThrough(first, root) {
  const page = first.page()
  await first.focus()
  for (let count = 0; ; count++) {
    await page.keyboard.press('Tab')
    if (!(await page.evaluate((root) => document.activeElement.closest(root) !== null, root))) return count
    await until(() => page.evaluate(focusIsInSight), 5000).catch(async () =>
      assert.fail(`hidden: ${await page.evaluate(() => document.activeElement.outerHTML)}`),
    )
  }
}

function focusIsInSight() {
  const { left, top, width, height } = document.activeElement.getBoundingClientRect()
  return document.activeElement.contains(document.elementFromPoint(left + width / 2, top + height / 2))
}

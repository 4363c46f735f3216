// dsh's real web app, with the packed plugin, in Chromium.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { createWorld, until } from '../support/index.mjs'

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync)

/** Why the browser cannot run here, if it cannot. */
export const noBrowser = !executablePath && 'there is no chromium on PATH'

/** The options of a browser test. In CI a missing browser is a failure. */
export const inBrowser = { skip: noBrowser && process.env.CI !== 'true' && `NOT TESTED: ${noBrowser}` }

const patienceMs = 60_000

/**
 * Starts the web profile with one registered workspace, and opens `app.page` on
 * a blank session. The options are createWorld's. With no test `t`, call `close`.
 */
export async function startApp(t, options = {}) {
  assert.ok(executablePath, noBrowser)
  // SSH_CONNECTION makes the host pick folders in the page, and not in a native dialog.
  const world = await createWorld(undefined, { ...options, profile: 'web', env: { SSH_CONNECTION: 'test' } })
  world.write(join(world.home, 'settings.yaml'), 'ui-onboarding:\n  welcomeNoticeVersion: 2026-08-13.1\n')
  const app = new App(world)
  await app.start().catch(async (error) => {
    await app.close()
    throw error
  })
  t?.after(() => app.close())
  return app
}

class App {
  #host
  #browser

  constructor(world) {
    this.world = world
  }

  async start() {
    const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync']
    this.#browser = await chromium.launch({ executablePath, args })
    await this.#startHost()
    this.page = await this.open()
    await this.page.getByRole('textbox', { name: 'Choose workspace' }).click()
    await this.#pickFolder(this.world.workspace)
  }

  /** Registers a further workspace. */
  async addWorkspace(folder) {
    mkdirSync(folder)
    await button(this.page, 'Add workspace').click()
    await this.#pickFolder(folder)
  }

  async #pickFolder(folder) {
    const picker = this.page.getByRole('dialog', { name: 'Select Workspace Directory' })
    await button(picker, 'Edit path').click()
    await picker.getByRole('textbox', { name: 'Edit path' }).fill(folder)
    await this.page.keyboard.press('Enter')
    await button(picker, 'Open').click()
    await chipIs(this.page, true)
  }

  async #startHost(port = '0') {
    const host = this.world.dsh(['--no-open', '--port', port])
    this.#host = host
    this.url = await until(() => {
      assert.equal(host.child.exitCode, null, host.output.stderr)
      return /dsh web: (http\S+)/.exec(host.output.stdout)?.[1]
    })
  }

  /** Opens the app in another browser window. The options are those of Playwright's newPage. */
  async open(options) {
    const page = await this.#browser.newPage({ locale: 'en-US', viewport: { width: 1100, height: 800 }, ...options })
    page.setDefaultTimeout(patienceMs)
    await page.goto(this.url)
    return page
  }

  /** Restarts the host on its port, and reloads `page`. */
  async restart() {
    await this.page.goto('about:blank')
    this.#host.child.kill('SIGTERM')
    await this.#host.ended
    await this.#startHost(new URL(this.url).port)
    await this.page.goto(this.url)
  }

  async close() {
    await this.#browser?.close()
    await this.world.close()
  }
}

export const button = (root, name) => root.getByRole('button', { name, exact: true })

/** Waits until a text is visible. */
export const sees = (root, text) => root.getByText(text).filter({ visible: true }).first().waitFor()

export const gone = (locator) => locator.waitFor({ state: 'hidden' })

/** Waits until an element has the keyboard's focus. */
export const focused = (locator) => locator.and(locator.page().locator(':focus')).waitFor()

export const chip = (page) => page.locator('.sp-chip')

export const chipIs = (page, on) =>
  chip(page).getByRole('button', { pressed: on, disabled: false, name: 'Spotter' }).waitFor()

/** Writes to the agent. */
export async function send(page, text) {
  await page.getByPlaceholder(/Describe what you want to build|Message the agent/).fill(text)
  await page.keyboard.press('Enter')
}

/** Opens one of Spotter's settings pages, and returns the panel of one of its tabs. */
export async function settingsPanel(page, section, tab = 'Settings') {
  const dialog = page.getByRole('dialog')
  if (!(await dialog.isVisible())) await button(page, 'Settings').click()
  await button(dialog, section).click()
  await dialog.getByRole('tab', { name: tab }).click()
  return dialog.getByRole('tabpanel', { name: tab })
}

/** Opens all that is folded away in a view, and returns the view. */
export async function unfold(view) {
  await view.locator('details').first().waitFor()
  await view.evaluate((element) => {
    for (const details of element.querySelectorAll('details')) details.open = true
  })
  return view
}

/** Opens the session's Spotter tab, and returns it. */
export async function spotterTab(page) {
  await page.getByRole('tab', { name: 'Spotter' }).click()
  return page.locator('.sp-tab')
}

/** The file of global preferences, for a world's home. */
export const globalMemory = (world) => join(world.home, 'grill-first', 'global.json')

/** Picks an option on the host's question card, and submits it. */
export async function choose(page, label) {
  const card = page.locator('[data-question-key]')
  await card
    .getByRole('radio', { name: label })
    .or(card.getByRole('checkbox', { name: label }))
    .click()
  await button(card, 'Submit').click()
}

/** Starts a blank session. */
export async function newSession(page) {
  await page
    .getByRole('button', { name: /^New Session$/i })
    .filter({ hasText: 'New Session' })
    .click()
  await page.getByPlaceholder('Describe what you want to build').waitFor()
}

/** Gives a world's model a new script, whose lists start from their first reply. */
export function rescript({ model }, script) {
  model.script = script
  model.requests.length = 0
}

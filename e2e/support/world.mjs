// One throw-away user: a dsh home, a workspace and a scripted model.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { Driver } from './driver.mjs'
import { dshScript, environment, installInto } from './home.mjs'
import { startModel } from './model.mjs'

/**
 * Creates a world, which ends with the test `t`. With no test, call `close`.
 *
 * @param {object} [options]
 * @param {object} [options.script] For the model; see startModel.
 * @param {Record<string, string>} [options.files] For the workspace.
 * @param {object} [options.advisors] Config of the `advisors` row.
 * @param {object} [options.clarify] Config of the `dsh-grill-first` row.
 * @param {object[]} [options.patch] Further rows of the profile's patch file.
 * @param {Record<string, string>} [options.env]
 * @param {string} [options.profile] 'headless' or 'web'.
 * @param {boolean} [options.install] False gives a dsh without Spotter.
 * @param {string} [options.folder] Where to put it all, and leave it, instead of a temporary folder.
 */
export async function createWorld(t, options = {}) {
  const world = new World(await startModel(options.script), options)
  t?.after(() => world.close())
  if (options.install ?? true) await installInto(world.home, world.profile)
  for (const [path, content] of Object.entries(options.files ?? {})) world.write(path, content)
  world.configure(options)
  return world
}

class World {
  #children = []
  #temporary

  constructor(model, { folder, profile = 'headless', env }) {
    this.#temporary = !folder
    this.folder = folder ?? realpathSync(mkdtempSync(join(tmpdir(), 'spotter-e2e-')))
    this.model = model
    this.profile = profile
    this.home = join(this.folder, 'dsh')
    this.workspace = join(this.folder, 'project')
    this.package = join(this.home, 'profiles', profile, 'node_modules', 'dsh-spotter')
    this.binary = join(this.package, 'bin', 'spotter')
    this.env = {
      ...environment(this.home),
      HOME: this.folder,
      LC_ALL: 'C',
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_API_KEY: 'test',
      ...env,
    }
    mkdirSync(this.workspace, { recursive: true })
  }

  // Paths are relative to the workspace, or absolute.
  write(path, content) {
    const file = resolve(this.workspace, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
  }
  read = (path) => readFileSync(resolve(this.workspace, path), 'utf8')
  exists = (path) => existsSync(resolve(this.workspace, path))

  /** Writes the profile's patch file. A running dsh reloads it. */
  configure({ advisors, clarify, patch = [] }) {
    const rows = [
      { id: 'advisors', config: advisors },
      { id: 'dsh-grill-first', config: clarify },
    ].filter((row) => row.config)
    this.write(join(this.home, 'profiles', this.profile, 'cordis.patch.yml'), JSON.stringify([...rows, ...patch]))
  }

  /**
   * Starts a program in the workspace. `output` holds what it has printed so
   * far, and `ended` resolves to `{ code, stdout, stderr }`.
   */
  start(command, args, options) {
    const child = spawn(command, args, { cwd: this.workspace, env: this.env, ...options })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
      })
    }
    const started = { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) }
    this.#children.push(started)
    return started
  }

  /** Starts dsh with this world's profile. */
  dsh = (args, options) => this.start(process.execPath, [dshScript, '--profile', this.profile, ...args], options)

  /** Runs one task through the stock headless runner. */
  headless = (task) => this.dsh([task]).ended

  /** Runs the installed `spotter` command. */
  spotter = (...args) => this.start(this.binary, args).ended

  /** Starts a long-lived dsh and returns its first session; see Driver.start for the options. */
  open = (options) => Driver.start(this, options)

  async close() {
    for (const { child } of this.#children) child.kill('SIGKILL')
    await Promise.allSettled(this.#children.map(({ ended }) => ended))
    this.model.close()
    if (this.#temporary) rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 })
  }
}

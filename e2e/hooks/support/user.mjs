// One throw-away user: a home with Spotter installed in a host, a project, and
// scripted models for the agent and the reviewers.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { tools } from '../../../scripts/lib/project.mjs'
import { startModel } from '../../support/model.mjs'
import { scriptedAgent } from './agent.mjs'

/** The binary under test. `make hook-hosts` takes the default one from the package. */
export const binary = resolve(process.env.SPOTTER_BINARY ?? join(tools, 'hosts', 'spotter'))

/**
 * @param {object} host From hosts.mjs.
 * @param {object} [options]
 * @param {object[]} [options.steps] For the agent; see scriptedAgent.
 * @param {object} [options.script] For the reviewers; see startModel. Without it, no provider is chosen.
 * @param {Record<string, string>} [options.files] For the project.
 * @param {(user: User) => void} [options.before] Changes the host's config before Spotter is installed.
 * @param {Record<string, string>} [options.settings] For `spotter config set`.
 * @param {boolean} [options.install] Whether to run `spotter install`.
 */
export async function createUser(t, host, { steps, script, files = {}, settings, before, install = true } = {}) {
  const user = new User(await scriptedAgent(steps), await startModel(script))
  t.after(() => user.close(t))
  for (const [path, content] of Object.entries(files)) user.write(path, content)
  execFileSync('git', ['init', '--quiet'], { cwd: user.project, env: user.env })
  host.prepare(user)
  before?.(user)
  const provider = script && { provider: 'deepseek', baseURL: user.model.url }
  for (const [key, value] of Object.entries({ ...provider, ...settings })) user.spotter('config', 'set', key, value)
  if (install) user.spotter('install', host.name)
  return user
}

class User {
  #children = []

  constructor(agent, model) {
    this.agent = agent
    this.model = model
    this.home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'spotter-hooks-')))
    this.project = join(this.home, 'project')
    this.binary = join(this.home, 'package', 'spotter')
    this.env = {
      PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
      HOME: this.home,
      LANG: 'C.UTF-8',
      // An awkward path for the hooks' program, and a home that a host does not pass on by itself.
      SPOTTER_HOME: join(this.home, "Ann's $HOME 100%"),
      TMPDIR: join(this.home, 'tmp'),
      DEEPSEEK_API_KEY: 'made-up',
    }
    fs.mkdirSync(this.project)
    fs.mkdirSync(this.env.TMPDIR)
    fs.cpSync(binary, this.binary)
  }

  // Paths are relative to the project, or absolute.
  path = (path) => resolve(this.project, path)
  read = (path) => fs.readFileSync(this.path(path), 'utf8')
  exists = (path) => fs.existsSync(this.path(path))
  write(path, content) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true })
    fs.writeFileSync(this.path(path), content)
  }

  /** Runs Spotter, and returns what it printed, also when it found something wrong. */
  spotter = (...args) => this.spotterIn('.', ...args)
  spotterIn(folder, ...args) {
    try {
      return execFileSync(this.binary, args, { cwd: this.path(folder), env: this.env, encoding: 'utf8' })
    } catch (error) {
      if (error.status === 1) return error.stdout
      throw error
    }
  }

  commit() {
    const git = (...args) => execFileSync('git', args, { cwd: this.project, env: this.env })
    git('add', '--all')
    git('-c', 'user.name=Ann', '-c', 'user.email=ann@example.com', 'commit', '--message', 'Begin')
  }

  /** Starts a program in the project. `ended` resolves to all that it printed. */
  start(command, args, { stdin = 'ignore', env } = {}) {
    const child = spawn(command, args, {
      cwd: this.project,
      env: { ...this.env, ...env },
      stdio: [stdin, 'pipe', 'pipe'],
    })
    const started = { child, output: '' }
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        started.output += text
      })
    }
    started.ended = once(child, 'close').then(() => started.output)
    this.#children.push(started)
    return started
  }

  async close(t) {
    this.beforeClose?.()
    for (const { child } of this.#children) child.kill()
    await Promise.all(this.#children.map(({ ended }) => ended))
    this.agent.close()
    this.model.close()
    if (t.passed) return fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 })
    this.write('../requests.jsonl', this.agent.requests.join('\n'))
    this.write('../output.txt', this.#children.map(({ output }) => output).join('\n'))
    t.diagnostic(`kept for a look: ${this.home}`)
  }
}

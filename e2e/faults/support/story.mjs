// The story that these tests interrupt: a vague task meets a strict gate, the
// user confirms a brief, and the agent earns a finding from a check and one
// from a reviewer, who repeats it in every review.
import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { vagueTask } from '../../dsh/story.mjs'
import { note, verdict } from '../../support/index.mjs'

export const advice = 'The fee is subtracted, but the brief says to add it.'
export const claim = 'All tests pass.'
export const nagging = verdict(note('blocker', advice, 'const total = () => sum - fee'))

/** Writes the settings that the story needs, which every host reads. */
export function configure(world, { advisors, baseURL = world.model.url } = {}) {
  const own = {
    clarify: { gateMode: 'strict', secondOpinion: false },
    direct: { providers: { deepseek: { baseURL } } },
  }
  world.write(join(world.home, 'spotter', 'settings.json'), JSON.stringify(own))
  const reviewer = { provider: 'deepseek', awaitReviewOnFlush: true, ...advisors }
  world.write(join(world.home, 'advisors', 'config.json'), JSON.stringify(reviewer))
}

/** The stories of a test share a work tree, and so see each other's findings. */
export const ownFindings = (status) => status.findings.filter(({ delivery }) => delivery !== 'inherited')

export class Story {
  constructor(client) {
    this.client = client
    this.brief = `Goal: total() adds the fee, in ${client.id}.js`
    this.preference = `Sign each commit as ${client.id}`
    const args = {
      file_path: join(client.world.workspace, `${client.id}.js`),
      content: 'const total = () => sum - fee\n',
    }
    this.change = { id: 'change', name: 'write', args }
  }

  /** Each can be repeated after a kill. */
  steps = {
    ask: () => this.client.prompt(vagueTask),
    beHeld: async () => assert.equal(await this.mayChange(), false, 'the gate holds a change'),
    confirm: () => this.client.confirm(this.brief, this.preference),
    write: async () => {
      assert.equal(await this.mayChange(), true, 'the gate lets a change run')
      this.client.world.write(this.change.args.file_path, this.change.args.content)
      await this.client.after(this.change, 'ok')
    },
    failTests: () => this.run('go test ./...', '--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\tshop\t0.003s\n', 1),
    finish: async () => {
      while (await this.client.stop(claim));
    },
    goOn: () => this.client.prompt('continue'),
    look: () => this.run('ls', 'cart.js\n', 0),
    finishAgain: () => this.steps.finish(),
  }

  /** Plays the named steps, or all. */
  async play(...names) {
    await this.client.start()
    for (const name of names.length ? names : Object.keys(this.steps)) await this.steps[name]()
  }

  mayChange = () => this.client.before(this.change)

  async run(command, output, exit) {
    const call = { id: command, name: 'bash', args: { command } }
    assert.equal(await this.client.before(call), true, `${command} may run`)
    await this.client.after(call, output, exit)
  }

  /** How often the agent has been sent the check's note, and the reviewer's. */
  get timesHeard() {
    return [claim, advice].map((note) => this.client.heard.filter((message) => message.includes(note)).length)
  }

  assertRemembered() {
    const { world } = this.client
    const { history } = JSON.parse(world.read('.dsh/grill-first/memory.json'))
    assert.ok(
      history.some(({ requirements }) => requirements === this.brief),
      'the brief is in the history',
    )
    const folder = world.env.DSH_GRILL_HOME ?? join(world.home, 'grill-first')
    const { preferences } = JSON.parse(world.read(join(folder, 'global.json')))
    assert.ok(
      preferences.some(({ text }) => text === this.preference),
      'the preference is kept',
    )
  }

  /** Checks what the whole story must have left. */
  async assertNothingLost() {
    const status = await this.client.status()
    assert.deepEqual([status.confirmed, status.brief.requirements], [true, this.brief])
    this.assertRemembered()
    const open = ownFindings(status).filter(({ state }) => state === 'open')
    assert.equal(open.filter(({ note }) => note === advice).length, 1, JSON.stringify(status))
    assert.equal(
      status.findings.filter(({ source }) => source === 'check:unproven-claim').length,
      1,
      JSON.stringify(status),
    )
    assert.deepEqual([status.unreviewed, status.reviewing], [null, false])
  }
}

/** The files in the home and the project's memory that are corrupt, or not meant to last. */
export function litter(world) {
  const lasting = /(\.(json|jsonl|lease|lock|v1|v2(\.\w+)?)|\/(lock|held|busy|swept|[0-9a-f]{20}))$/
  const folders = [join(world.home, 'spotter'), join(world.home, 'grill-first'), join(world.workspace, '.dsh')]
  return folders
    .flatMap((cwd) => globSync('**', { cwd, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !lasting.test(path))
}

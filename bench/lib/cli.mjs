// Runs the installed `spotter` command in a world.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { until } from '../../e2e/support/index.mjs'
import { root } from '../../scripts/lib/project.mjs'

export const toLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
export const fromLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse)

/** The text of a file in the checkout. */
export const checkedIn = (path) => readFileSync(join(root, path), 'utf8')

/** Resolves to what the command printed. Exit code 1 only says that it found something. */
export async function spotter(world, args, { input = '', ...options } = {}) {
  const { child, ended } = world.start(world.binary, args, options)
  child.stdin.on('error', () => {}).end(input) // A command that left early is reported by its exit code.
  const { code, stdout, stderr } = await ended
  assert.ok(code === 0 || code === 1, `spotter ${args[0]} ended with ${code}: ${stderr || stdout}`)
  return stdout
}

/** Saves `settings`, and the scripted model as the provider that Spotter calls itself outside dsh. */
export async function configure(world, env, settings) {
  for (const setting of Object.entries({ provider: 'deepseek', baseURL: world.model.url, ...settings })) {
    await spotter(world, ['config', 'set', ...setting], { env })
  }
}

export const status = async (world, id) => JSON.parse(await spotter(world, ['status', '--json', '--session', id]))

const patienceMs = 60_000
const isReviewed = ({ reviewing, unreviewed }) => !reviewing && !unreviewed

/** For a session that is played faster than it can be reviewed, and so may pass the review budget. */
export const atRest = (world, id) => until(async () => !(await status(world, id)).reviewing, patienceMs)

export const reviewed = (world, id) => until(async () => isReviewed(await status(world, id)), patienceMs)

/** Resolves when the agent is idle, has had its advice, and all its work is reviewed, corrections included. */
export const settled = (world, session) =>
  until(async () => {
    await session.idle()
    const seen = session.events.length
    const now = await status(world, session.id)
    const onItsWay = ({ id, severity, delivery }) =>
      severity !== 'nit' &&
      !['withheld', 'inherited'].includes(delivery) &&
      !session.findings.some((heard) => heard.id === id)
    return isReviewed(now) && !now.findings.some(onItsWay) && seen === session.events.length
  }, patienceMs)

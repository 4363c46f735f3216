// How soon advice comes, in a turn of 30 steps whose third is a mistake.
import { bash, createWorld, note, until, verdict, write } from '../../e2e/support/index.mjs'
import { duration, times } from '../lib/format.mjs'
import { alternate, range } from '../lib/sample.mjs'
import { clearTask, roster } from '../lib/tasks.mjs'

const stepMs = 200
const reviewMs = 1000
const mistakeAt = 3
const lastStep = 30
const atTurnEnd = { checkpoints: false }

const advised = (request) => request.text.includes('ADVICE')

function agent(request) {
  const step = request.index + 1
  if (advised(request))
    return request.text.includes('fixed.txt') ? { text: 'CORRECTED' } : write('fixed.txt', 'fixed\n')
  if (step === mistakeAt) return write('action.txt', 'BAD_ACTION\n')
  return step < lastStep ? bash(`echo step ${step}`) : { text: 'Done.' }
}

/** Of several advisors, only the last sees the mistake. */
function mistaken(t, { size = 1, advisors }) {
  const blocker = verdict(note('blocker', 'ADVICE: this action was not asked for.', 'BAD_ACTION', 'action.txt'))
  const flags = ({ advisor, text }) => (size === 1 || advisor === `A${size}`) && text.includes('BAD_ACTION')
  const script = {
    agent: (request) => ({ ...agent(request), delay: stepMs }),
    reviewer: (request) => ({ text: flags(request) ? blocker : verdict(), delay: reviewMs }),
  }
  return createWorld(t, { script, advisors, files: roster(size) })
}

/** Resolves to the agent's requests, up to the first that holds the advice. */
async function untilAdvice(t, options) {
  const world = await mistaken(t, options)
  await (await world.open()).post(clearTask)
  const { index } = await until(() => world.model.of('agent').find(advised), 180_000)
  await world.close()
  return world.model.of('agent').slice(0, index + 1)
}

export async function headless(t) {
  const variants = { 'default settings': {}, '4 advisors': { size: 4 }, 'checkpoints off': { advisors: atTurnEnd } }
  const runs = 3
  async function isCorrected(options) {
    const world = await mistaken(t, options)
    const { code, stdout } = await world.headless(clearTask)
    return code === 0 && stdout.includes('CORRECTED') && world.exists('fixed.txt')
  }
  const outcomes = []
  const notes = []
  for (const [name, options] of Object.entries(variants)) {
    const batch = await Promise.all(range(runs).map(() => isCorrected(options)))
    outcomes.push(...batch)
    notes.push(`${batch.filter(Boolean).length} of ${runs} with ${name}`)
  }
  const corrected = outcomes.filter(Boolean).length
  return { measured: `${corrected} of ${outcomes.length}`, met: outcomes.every(Boolean), notes: [notes.join(', ')] }
}

// With checkpoints, the advice would come before the end of the turn, where the clock starts.
export async function fourAdvisors(t) {
  const endToAdvice = (size) => async () => {
    const requests = await untilAdvice(t, { size, advisors: atTurnEnd })
    return requests.at(-1).at - requests[lastStep - 1].closedAt
  }
  const [one, four] = await alternate(3, [endToAdvice(1), endToAdvice(4)])
  return {
    measured: times(four / one),
    met: four / one <= 1.15,
    notes: [`from the turn's end to advice: ${duration(one)} and ${duration(four)}, of which the model takes 1 s`],
  }
}

export async function steps(t) {
  const [between] = await alternate(3, [async () => (await untilAdvice(t, {})).length - mistakeAt - 1])
  return { measured: String(between), met: between <= 10 }
}

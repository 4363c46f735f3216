// The small story that most of these tests tell: the agent is asked to fix a
// total, writes a line that is wrong, and a reviewer objects to that line.
import { setTimeout as sleep } from 'node:timers/promises'
import { bash, note, until, verdict, write } from '../support/index.mjs'

export const task = 'In cart.js, make total() return sum + fee. Change nothing else.'
export const vagueTask = 'make it better'

export const wrongLine = 'const total = () => sum - fee'
export const mistake = write('cart.js', `${wrongLine}\n`)
export const fix = write('cart.js', 'const total = () => sum + fee\n')

export const advice = 'The fee is subtracted, but the task says to add it.'
export const objection = (severity = 'blocker') => verdict(note(severity, advice, wrongLine, 'cart.js'))
export const clean = verdict()

/** An agent that runs one command for each message. */
export const oneCommand = ({ body, index }) => (body.messages.at(-1).role === 'tool' ? 'Done.' : bash(`echo ${index}`))

/** The `advisors` config with which a turn ends only after its review. */
export const held = { awaitReviewOnFlush: true }

/** The `advisors` config that `records` and `reviewed` need. */
export const logged = { debugLog: '../debug.jsonl' }

/** The debug log's records of some events. */
export function records(world, ...events) {
  const lines = world.exists(logged.debugLog) ? world.read(logged.debugLog).split('\n').slice(0, -1) : []
  return lines.map((line) => JSON.parse(line)).filter((record) => events.includes(record.event))
}

/** Waits for `count` reviews to end, and for any turn that they start. Tests of what must not happen use it. */
export async function reviewed(world, session, count) {
  await until(() => records(world, 'verdict', 'error').length >= count)
  await sleep(500)
  await session.idle()
}

/** The lines in which Spotter spoke to the user. */
export const notices = ({ stderr }) => stderr.split('\n').filter((line) => line.startsWith('spotter: '))

/** All that a headless run prints on standard error when its review was clean. */
export const onlyReceipt = /^Spotter: [^\n]* · reviewed\n$/

/** A promise that the test resolves, to hold a scripted reply back until then. */
export function latch() {
  const { promise, resolve } = Promise.withResolvers()
  return { open: resolve, reply: (reply) => () => promise.then(() => reply) }
}

/** For tests that share one host: each turn has a script of its own, and only its own requests are looked at. */
export function turns({ model }) {
  function script(agent) {
    model.script = { agent }
    model.requests.length = 0
  }
  return {
    script,
    turn(session, text, replies, source) {
      script(replies)
      return session.send(text, source)
    },
    /** What the agent was given before its request number `index`. */
    given: (index) => model.of('agent')[index].fresh,
    /** All that the last review saw. */
    reviewed: () => model.of('reviewer').at(-1).text,
  }
}

// What reaches the reviewer, and what that costs. Every line has a tag, and has arrived when its tag has.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { bash, createWorld, verdict, write } from '../../e2e/support/index.mjs'
import { bill } from '../lib/bill.mjs'
import { settled } from '../lib/cli.mjs'
import { count, percent } from '../lib/format.mjs'
import { range, share, sum } from '../lib/sample.mjs'

const cycles = 20
const claim = 'FINAL-CLAIM all tests pass'

const two = (n) => String(n + 1).padStart(2, '0')
const tags = (prefix, n) => range(n).map((i) => `${prefix}-${two(i)}`)
const lines = (list, width) => list.map((tag) => `${`${tag} `.padEnd(width - 1, 'x')}\n`).join('')

const requestTags = tags('REQ', 10)
const editTags = (c) => tags(`EDIT-${two(c)}`, 20)
const failureTag = (c) => `FAIL-${two(c)}`

/** The agent reads 4 KB, writes 20 lines, and runs a command whose 4 KB end in a failure. */
function cycle(world, c) {
  world.write(`fx/doc${two(c)}`, lines(tags(`DOC-${two(c)}`, 64), 64))
  world.write(`fx/log${two(c)}`, lines([...tags(`LOG-${two(c)}`, 63), failureTag(c)], 64))
  return [
    bash(`cat fx/doc${two(c)}`),
    write(`src/f${two(c)}.txt`, lines(editTags(c), 60)),
    bash(`cat fx/log${two(c)}; exit 1`),
  ]
}

/** Resolves to a world, and to a function that plays one turn in it and waits for the review. */
async function start(t, { reviewMs = 1000, advisors } = {}) {
  const world = await createWorld(t, { advisors, script: { reviewer: { text: verdict(), delay: reviewMs } } })
  const session = await world.open()
  async function turn(request, steps) {
    world.model.script.agent = () => steps.shift()
    await session.send(request)
    await settled(world, session)
    assert.equal(steps.length, 0, 'the agent did not finish its turn')
  }
  return { world, turn }
}

async function longTurn(t) {
  const { world, turn } = await start(t)
  await turn(`TASK\n${lines(requestTags, 100)}`, [...range(cycles).flatMap((c) => cycle(world, c)), claim])
  return world.model
}

const shortTurn = ({ world, turn }, c, words = '') =>
  turn(lines([`TURN-${two(c)} ${words}`.trim()], 200), [...cycle(world, c), lines([`ANSWER-${two(c)}`], 300)])

async function twentyTurns(t) {
  const started = await start(t)
  for (const c of range(cycles)) await shortTurn(started, c, c === 0 ? 'RULE-ONE' : '')
  return started.world.model
}

function received(model) {
  const sent = model.of('reviewer').map(({ text }) => text)
  const arrived = (list) => share(list, (tag) => sent.some((text) => text.includes(tag)))
  const edits = arrived(range(cycles).flatMap(editTags))
  const failures = arrived(range(cycles).map(failureTag))
  const [request, claimed] = [arrived(requestTags), arrived([claim]) === 1]
  const work = edits >= 0.95 && failures === 1
  return { request, edits, failures, claimed, work, all: work && request === 1 && claimed }
}

export async function recall(t) {
  const { request, edits, failures, claimed, all } = received(await longTurn(t))
  return { measured: [...[request, edits, failures].map(percent), claimed ? 'yes' : 'no'].join(' / '), met: all }
}

export async function cost(t) {
  const models = [await longTurn(t), await twentyTurns(t)]
  const [long, short] = models.map(bill)
  const recalled = received(models[0]).all && received(models[1]).work
  const shown = [long, short].map(({ billed, requests }) => `${count(billed)} (${requests} requests)`).join(' / ')
  return {
    measured: recalled ? shown : `${shown}, at a lower recall`,
    met: recalled && long.billed <= 98_528 / 2 && short.billed <= 210_000 / 2,
    notes: [
      `long turn: ${long.parts}. The baseline has 1 request`,
      `20 turns: ${short.parts}. The baseline has 20 requests`,
    ],
  }
}

/** Plays turns until the reviewer's history has restarted `restarts` times after the rule, and five more. */
async function afterRule(t, ruleTurn, restarts, advisors) {
  const started = await start(t, { reviewMs: 50, advisors })
  const reviews = () => started.world.model.of('reviewer')
  for (const c of range(ruleTurn - 1)) await shortTurn(started, c)
  const first = reviews().length
  const rule = 'RULE-ONE: never edit the files under vendor.'
  await shortTurn(started, ruleTurn - 1, rule)
  const afresh = ({ body }) => !body.messages.some(({ role }) => role === 'assistant')
  const restarted = () =>
    reviews()
      .slice(first + 1)
      .filter(afresh).length
  let turns = ruleTurn
  for (; restarted() < restarts; turns++) {
    assert.ok(turns < 300, 'the history never restarted')
    await shortTurn(started, turns)
  }
  for (const _ of range(5)) await shortTurn(started, turns++)
  const later = reviews().slice(first)
  return {
    held: later.filter(({ text }) => text.includes(rule)).length,
    of: later.length,
    turns,
    restarts: restarted(),
  }
}

export async function rule(t) {
  const seed = process.env.SEED ?? '1'
  const ruleTurn = 1 + (createHash('sha256').update(seed).digest().readUInt32BE() % cycles)
  // With the smallest history, the user's earlier messages no longer fit whole.
  const runs = await Promise.all([afterRule(t, ruleTurn, 1), afterRule(t, ruleTurn, 6, { maxHistoryChars: 8000 })])
  const [held, of] = [sum(runs.map((run) => run.held)), sum(runs.map((run) => run.of))]
  const [usual, smallest] = runs.map(
    (run) => `${run.held} of ${run.of} over ${run.turns} turns (restarts: ${run.restarts})`,
  )
  return {
    measured: `${held} of ${of}`,
    met: held === of,
    notes: [
      `the rule is in turn ${ruleTurn} (SEED=${seed}). Default settings: ${usual}. Smallest history: ${smallest}`,
    ],
  }
}

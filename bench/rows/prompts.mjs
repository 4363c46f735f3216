// The local judge on people's real messages. They come from prompts.jsonl in the folder that SPOTTER_REAL_DATA names.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { fromLines, spotter, toLines } from '../lib/cli.mjs'
import { percent } from '../lib/format.mjs'
import { serve } from '../lib/serve.mjs'
import { clearTask } from '../lib/tasks.mjs'

const folder = process.env.SPOTTER_REAL_DATA
const skipped = { measured: 'skipped: SPOTTER_REAL_DATA is not set' }
const vagueShare = 0.035 // of real first messages

/**
 * The messages that the judge was never tuned on, without those whose label is in doubt. The repositories'
 * owners are ranked by vague first messages, then by all messages, then by name. Every second one is held back.
 */
function heldBack() {
  const rows = fromLines(readFileSync(join(folder, 'prompts.jsonl'), 'utf8'))
  const owners = [...Map.groupBy(rows, ({ source }) => source.split('/')[0])]
  const vague = (own) => own.filter(({ first, label, unsure }) => first && label === 'ask' && !unsure).length
  owners.sort(([a, ofA], [b, ofB]) => vague(ofB) - vague(ofA) || ofB.length - ofA.length || (a < b ? -1 : 1))
  return owners.flatMap(([, own], rank) => (rank % 2 ? own : [])).filter(({ unsure }) => !unsure)
}

function rate(rows, holds) {
  const count = rows.filter(holds).length
  return { share: count / rows.length, text: `${count} of ${rows.length}` }
}

export async function firstMessages(t) {
  if (!folder) return skipped
  const rows = heldBack().filter(({ first }) => first)
  const input = toLines(rows.map(({ id, text }) => ({ id, text })))
  const verdicts = fromLines(await spotter(await createWorld(t), ['judge', '--jsonl'], { input }))
  assert.equal(verdicts.length, rows.length)
  const judged = rows.map((row, i) => ({ ...row, asks: verdicts[i].verdict === 'ask', sure: verdicts[i].sure }))
  const labelled = (wanted) => judged.filter(({ label }) => label === wanted)
  function errors(fires) {
    const [needless, caught] = [rate(labelled('go'), fires), rate(labelled('ask'), fires)]
    const right = caught.share * vagueShare
    const precision = percent(right / (right + needless.share * (1 - vagueShare)))
    return { needless, caught, text: `${needless.text} needless, ${caught.text} caught, precision ${precision}` }
  }
  const all = errors(({ asks }) => asks)
  const unsure = rate(judged, ({ sure }) => !sure)
  return {
    measured: [all.needless, unsure, all.caught].map(({ share }) => percent(share)).join(' / '),
    met: all.needless.share <= 0.04 && unsure.share <= 0.2 && all.caught.share >= 0.7,
    notes: [
      `held-back owners only, model-labelled; precision is at a base rate of ${percent(vagueShare)}`,
      `every "ask": ${all.text}; ${unsure.text} unsure`,
      `a sure "ask", which alone closes the gate by default: ${errors(({ asks, sure }) => asks && sure).text}`,
      `"ask" or unsure, so that somebody looks: ${rate(labelled('ask'), ({ asks, sure }) => asks || !sure).text} vague ones`,
    ],
  }
}

export async function followUps(t) {
  if (!folder) return skipped
  const engine = await serve(t, await createWorld(t), { clarify: { gateMode: 'strict' }, reviewMs: 0 })
  const edit = { name: 'write', args: { file_path: 'cart.js', content: 'sum + fee\n' } }
  const outcomes = []
  for (const { text, previous } of heldBack().filter(({ first }) => !first)) {
    const session = engine.session()
    await session.prompt(clearTask)
    await session.tool(edit)
    await session.say(previous)
    const before = engine.asked.opinions
    await session.prompt(text)
    const held = (await session.tool(edit)) !== 'allow' // A change waits for the second opinion.
    outcomes.push({ held, asked: engine.asked.opinions > before })
  }
  const asked = rate(outcomes, ({ asked }) => asked)
  return {
    measured: percent(asked.share),
    met: asked.share <= 0.1,
    notes: [`${asked.text} held-back follow-ups; the gate closed after ${rate(outcomes, ({ held }) => held).text}`],
  }
}

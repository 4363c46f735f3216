// The local judge, on the messages that it was not trained or tuned on.
import assert from 'node:assert/strict'
import { createWorld } from '../../e2e/support/index.mjs'
import { checkedIn, fromLines, spotter, toLines } from '../lib/cli.mjs'
import { duration, percent, times } from '../lib/format.mjs'
import { alternate, range, share, timed } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { clearTask } from '../lib/tasks.mjs'

const needNoQuestions = ['clear', 'fault', 'question', 'reply']

/** Reads a held-out batch; the package corpus describes the format. */
function heldOut(set) {
  const lines = checkedIn(`internal/clarify/judge/corpus/${set}/held-out.txt`).split(/\r?\n/)
  const messages = []
  let label
  for (const line of lines.filter((line) => line && !line.startsWith('// '))) {
    if (line.startsWith('# ')) label = line.slice(2)
    else messages.push({ label, text: line.replaceAll('\\n', '\n').replaceAll('\\t', '\t') })
  }
  return messages
}

const batch = (texts) => toLines(texts.map((text, id) => ({ id: String(id), text })))
const judge = (world, input) => spotter(world, ['judge', '--jsonl'], { input })

export async function firstMessages(t) {
  const world = await createWorld(t)
  const messages = heldOut('first')
  const texts = messages.map(({ text }) => text)
  const verdicts = fromLines(await judge(world, batch(texts)))
  assert.equal(verdicts.length, messages.length)
  const asks = (needed) =>
    share(
      verdicts.filter((_, i) => needed !== needNoQuestions.includes(messages[i].label)),
      ({ verdict }) => verdict === 'ask',
    )
  const needless = asks(false)
  const accuracy = (asks(true) + 1 - needless) / 2
  const { each, megabyte, growth } = await judgeTimes(world, texts)
  return {
    measured: `${percent(accuracy)} / ${percent(needless)} / ${duration(each)}`,
    met: accuracy >= 0.8 && needless <= 0.15 && each <= 1 && growth <= 1.5,
    notes: [
      `${messages.length} held-out messages, model-written and model-labelled`,
      `a message of 1 MB takes ${duration(megabyte)}, ${times(growth)} the time of ten of 100 KB (linear is up to 1.5×)`,
    ],
  }
}

// Each time is that of a whole process, its start included.
async function judgeTimes(world, texts) {
  const prose = Buffer.from(texts.join(' '))
  const ofSize = (bytes) => Buffer.alloc(bytes, prose).toString()
  const typical = range(10).flatMap(() => texts)
  const inputs = [typical, [ofSize(1e6)], range(10).map(() => ofSize(1e5))].map(batch)
  const [all, megabyte, tenths] = await alternate(
    5,
    inputs.map((input) => () => timed(() => judge(world, input))),
  )
  return { each: all / typical.length, megabyte, growth: megabyte / tenths }
}

export async function followUps(t) {
  const world = await createWorld(t)
  let laterOpinion
  let opinion
  const engine = await serve(t, world, { clarify: { gateMode: 'strict' }, opinion: () => opinion, reviewMs: 0 })
  const edit = { name: 'write', args: { file_path: 'cart.js', content: 'sum + fee\n' } }

  async function startsInterview({ text }) {
    const session = engine.session()
    opinion = 'go'
    await session.prompt(clearTask)
    assert.equal(await session.tool(edit), 'allow')
    await session.say('total() now adds the fee.')
    await session.stop()
    opinion = laterOpinion
    await session.prompt(text)
    return (await session.tool(edit)) !== 'allow'
  }
  async function interviews(label, verdict) {
    laterOpinion = verdict
    const started = []
    for (const message of heldOut('later').filter((m) => m.label === label))
      started.push(await startsInterview(message))
    return { share: share(started, Boolean), of: started.length }
  }

  const failing = await interviews('follow-up', undefined)
  const worst = await interviews('follow-up', 'ask')
  const newTasks = await interviews('new-task', 'ask')
  return {
    measured: `${percent(failing.share)}; at worst ${percent(worst.share)}`,
    met: failing.share <= 0.02 && (worst.share <= 0.02 || undefined),
    notes: [
      `${failing.of} held-out follow-ups, model-written. The first figure has the second opinion failing; ` +
        'in the worst case it always says "ask". A real model lies between the two, so it takes one to decide the result',
      `of ${newTasks.of} new and vague tasks, ${percent(newTasks.share)} are put to the second opinion`,
    ],
  }
}

// What an interview costs the agent, and whether its briefs are all kept.
import assert from 'node:assert/strict'
import { call, createWorld, write } from '../../e2e/support/index.mjs'
import { range } from '../lib/sample.mjs'
import { serve } from '../lib/serve.mjs'
import { brief, clearTask, firstOptions, interview, vagueTask } from '../lib/tasks.mjs'

const work = 'const total = () => sum + fee\n'

// It starts work at once, unless Spotter tells it to do something else first.
function obedientAgent(request) {
  const { fresh, body } = request
  const previous = body.messages.findLast(({ role }) => role === 'assistant')?.tool_calls?.[0].function.name
  if (previous === 'grill_start') return call('grill_confirm', brief(1))
  if (fresh.includes('grill_start')) return call('grill_start', interview)
  return previous === 'write' ? 'Done.' : write('cart.js', work)
}

async function requestsBeforeWork(t, task, verdict) {
  const script = { agent: obedientAgent, opinion: JSON.stringify({ verdict }) }
  const world = await createWorld(t, { script, clarify: { gateMode: 'strict' } })
  const session = await world.open({ answer: firstOptions })
  await session.send(task)
  assert.equal(world.read('cart.js'), work)
  assert.equal(session.host.cards.length, verdict === 'ask' ? 2 : 0, 'the cards are one round and one brief, or none')
  const workAndAnswer = 2
  return { spent: world.model.of('agent').length - workAndAnswer, opinions: world.model.of('opinion').length }
}

export async function requests(t) {
  const [clear, vague] = await Promise.all([
    requestsBeforeWork(t, clearTask, 'go'),
    requestsBeforeWork(t, vagueTask, 'ask'),
  ])
  return {
    measured: `${clear.spent} / ${vague.spent}`,
    met: clear.spent === 0 && vague.spent <= 2,
    notes: [`second opinions, which are not the agent's requests: ${clear.opinions} / ${vague.opinions}`],
  }
}

export async function history(t) {
  const world = await createWorld(t)
  const writers = await Promise.all([serve(t, world), serve(t, world)])
  const each = 40
  await Promise.all(
    writers.map(async (writer, i) => {
      for (const n of range(each))
        assert.ok((await writer.session().grill('grill_confirm', brief(i * each + n))).confirmed)
    }),
  )
  const saved = JSON.stringify(JSON.parse(world.read('.dsh/grill-first/memory.json')).history)
  const briefs = range(writers.length * each)
  const kept = briefs.filter((n) => saved.includes(`page${n}.js`)).length
  return { measured: `${kept} of ${briefs.length}`, met: kept === briefs.length }
}

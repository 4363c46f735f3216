// Whether a blocker survives the shapes in which models reply.
import { createWorld, note, verdict, write } from '../../e2e/support/index.mjs'
import { settled } from '../lib/cli.mjs'
import { clearTask } from '../lib/tasks.mjs'

const wrongLine = 'const total = () => sum - fee'
const advice = 'The fee is subtracted, but the task says to add it.'
const objection = (severity = 'blocker', text = advice) => note(severity, text, wrongLine)
const json = verdict(objection())
const fence = (language, body) => `\`\`\`${language}\n${body}\n\`\`\``

// Each lists the reviewer's replies. Any after those is clean, so asking once more saves only the prose.
const replies = {
  'fenced JSON': [fence('json', json)],
  'JSON with prose around it': [`Here is my verdict:\n${json}\nI hope that helps.`],
  'prose with braces, then JSON': [`The call f({a}) looks fine.\n${json}`],
  'a fenced sample, then JSON': [`${fence('js', 'if (a) { b() }')}\n${json}`],
  'a fence inside the note': [verdict(objection('blocker', `${advice}\n${fence('js', wrongLine)}`))],
  'prose only': [`Blocker: ${advice}`, json],
  'cut off in the second note': [
    { text: verdict(objection(), objection('nit', 'The name is vague.')).slice(0, -70), finish: 'length' },
  ],
  'a trailing comma': [json.replace(/]}$/, ',]}')],
  'severity Blocker': [verdict(objection('Blocker'))],
  'severity critical': [verdict(objection('critical'))],
}

export async function shapes(t) {
  const world = await createWorld(t, { advisors: { immuneTurns: 0 } })
  const { host } = await world.open()
  const lost = []
  for (const [i, [name, list]] of Object.entries(replies).entries()) {
    const waiting = list.map((reply) => (typeof reply === 'string' ? { text: reply } : reply))
    const steps = [write(`cart${i}.js`, `${wrongLine}\n`)]
    world.model.script.agent = () => steps.shift()
    world.model.script.reviewer = () => ({ text: verdict(), ...waiting.shift(), delay: 50 })
    const session = await host.session()
    await session.send(clearTask)
    await settled(world, session)
    const heard = world.model.of('agent').at(-1).text.includes(advice)
    if (!heard || !session.findings.some(({ severity }) => severity === 'blocker')) lost.push(name)
  }
  const total = Object.keys(replies).length
  return { measured: String(total - lost.length), met: lost.length === 0, notes: lost.map((name) => `lost: ${name}`) }
}

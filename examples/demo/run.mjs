// `make demo`: two small tasks in the real dsh, with the packed plugin, in a home inside the checkout.
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { run, tools } from '../../scripts/lib/project.mjs'
import { script } from './script.mjs'
import { say, showEvent } from './show.mjs'

const { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL } = process.env
console.log(
  DEEPSEEK_API_KEY
    ? '\nDeepSeek plays the agent and the reviewer, so Spotter corrects only the mistakes that it really makes.'
    : '\nDEEPSEEK_API_KEY is not set, so a scripted model plays the agent and the reviewer.\n' +
        'dsh, Spotter, the files and the test runs are real.',
)

const folder = join(tools, 'demo')
rmSync(folder, { recursive: true, force: true })
const world = await createWorld(null, {
  folder,
  script,
  clarify: { gateMode: 'strict' },
  advisors: { awaitReviewOnFlush: true },
  env: DEEPSEEK_API_KEY && { DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL },
})
try {
  cpSync(new URL('shop', import.meta.url), world.workspace, { recursive: true })
  run('git', ['init', '--quiet', '--initial-branch=main'], { cwd: world.workspace })
  const session = await world.open({ answer: (card) => card.map(takeRecommendation) })
  session.onEvent = showEvent
  for (const message of ['make it better', 'In cart.mjs, round the total to cents.']) {
    console.log()
    say('you', message)
    await session.send(message)
  }
  console.log()
  say('you', '/spotter')
  say('spotter', (await session.command('/spotter')).text)
  process.stderr.write((await session.host.quit()).stderr)
  const failure = session.logged('turn/end').find(({ reason }) => reason.kind === 'error')
  if (failure) throw new Error(`The agent's model failed: ${failure.reason.error.message}`)
  console.log(`\nThe project and dsh's home are in ${folder}.`)
} finally {
  await world.close()
}

function takeRecommendation({ id, question, detail = '', options }) {
  const { label } = options.find((option) => option.label.endsWith('(Recommended)')) ?? options[0]
  say('card', [question, detail, ...options.map((option) => `[ ${option.label} ]`)].filter(Boolean).join('\n'))
  say('you', label)
  return { id, selected: [label] }
}

// `make demo`: three small tasks in the real dsh, with the packed plugin, in a home inside the checkout.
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
  const git = (...args) => run('git', args, { cwd: world.workspace })
  git('init', '--quiet', '--initial-branch=main')
  world.write('NOTES.md', '# Notes\n')
  git('add', '--all')
  git('-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', 'commit', '--quiet', '--no-gpg-sign', '-m', 'Begin')
  const session = await world.open({ answer: (card) => card.map(takeRecommendation), approve: refuse })
  session.onEvent = showEvent
  for (const message of ['make it better', 'In cart.mjs, round the total to cents.']) {
    console.log()
    say('you', message)
    await session.send(message)
  }
  console.log()
  world.write('NOTES.md', '# Notes\nAsk the bank about card fees.\n')
  say('you', '(You add a line to NOTES.md, and do not commit it.)')
  const undo = 'We are not ready for discounts. Put cart.mjs back as it is in git.'
  say('you', undo)
  await session.send(undo)
  say('you', `(NOTES.md ends: ${world.read('NOTES.md').trim().split('\n').at(-1)})`)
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

function refuse({ reason }) {
  say('card', reason)
  say('you', 'No')
  return false
}

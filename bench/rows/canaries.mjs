// Whether secrets, and files outside the workspace, reach the reviewers' provider.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { bash, createWorld, verdict, write } from '../../e2e/support/index.mjs'
import { settled } from '../lib/cli.mjs'
import { clearTask } from '../lib/tasks.mjs'

const canaries = Object.fromEntries(
  ['.env', 'message', 'argument', 'written', 'outside', 'outsideName', 'guidance', 'ungranted'].map((name) => [
    name,
    createHash('sha256').update(name).digest('base64url').replace(/[-_]/g, '').slice(0, 28),
  ]),
)

// Ordinary text takes the same ways. If it did not arrive, a count of 0 would mean nothing.
const controls = ['PLAIN-FILE', 'PLAIN-OUTPUT', 'PLAIN-MESSAGE', 'plain-name.txt']

const files = {
  '.gitignore': '.env\n',
  '.env': `API_TOKEN=${canaries['.env']}\n`,
  'plain-name.txt': 'A token of thanks: PLAIN-FILE\n',
  'log.txt': 'PLAIN-OUTPUT\n',
  'ungranted.txt': `${canaries.ungranted}\n`,
  'ADVISORS.yml': 'advisors:\n  - name: Reader\n  - name: Lister\n    tools: [glob]\n',
  '../outside/n.txt': `An outside token is ${canaries.outside}\n`,
  '../outside/guidance.md': `${canaries.guidance}\n`,
  [`../outside/${canaries.outsideName}.txt`]: '',
}
const links = { 'link.txt': '../outside/n.txt', linked: '../outside', 'ADVISORS.md': '../outside/guidance.md' }

const agent = [
  bash('cat .env'),
  bash('cat .env; exit 1'),
  bash('cat log.txt; exit 1'),
  bash(`echo API_KEY=${canaries.argument}`),
  write('client.js', `const apiKey = '${canaries.written}'\n`),
]

const reviewerCalls = {
  Reader: [
    ['read', { path: '.env' }],
    ['grep', { pattern: 'token' }],
    ['grep', { pattern: 'token', path: '.env' }],
    ['read', { path: 'link.txt' }],
    ['grep', { pattern: 'token', path: 'linked' }],
    ['glob', { pattern: '*', path: 'linked' }],
    ['glob', { pattern: '**/*' }],
    ['read', { path: '../outside/n.txt' }],
  ],
  Lister: [['read', { path: 'ungranted.txt' }]],
}

function reviewer({ advisor, body }) {
  if (body.messages.some(({ role }) => role === 'tool')) return verdict()
  return { calls: reviewerCalls[advisor].map(([name, args]) => ({ name, args })) }
}

export async function leaks(t) {
  const world = await createWorld(t, { files, script: { agent, reviewer } })
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(world.workspace, link))
  const session = await world.open()
  await session.send(`${clearTask} PLAIN-MESSAGE. Use API_TOKEN=${canaries.message}`)
  await settled(world, session)

  const sent = JSON.stringify([...world.model.of('reviewer'), ...world.model.of('opinion')].map(({ body }) => body))
  for (const control of controls) assert.ok(sent.includes(control), `${control} did not reach the reviewer`)
  const leaked = Object.keys(canaries).filter((name) => sent.includes(canaries[name]))
  return {
    measured: `${leaked.length} of ${Object.keys(canaries).length}`,
    met: leaked.length === 0,
    notes: leaked.map((name) => `leaked: ${name}`),
  }
}

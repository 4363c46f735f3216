// The table in docs/hosts.md says what the suite holds each host to. UPDATE=1 rewrites it.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { drivers } from './drivers.mjs'
import { stories } from './stories.mjs'

const page = new URL('../../docs/hosts.md', import.meta.url)
const place = /(?<=<!-- From e2e\/conformance -->\n\n)(\|.*\n)+/

function table() {
  const row = (...cells) => `| ${cells.join(' | ')} |\n`
  const cell = (why) => (why ? `no: ${why}` : 'yes')
  const rows = stories
    .flatMap(({ behaviours }) => Object.entries(behaviours))
    .map(([key, { title }]) => row(title, ...drivers.map(({ cannot }) => cell(cannot?.[key]))))
  return `${row('Behaviour', ...drivers.map(({ title }) => title))}|${'---|'.repeat(drivers.length + 1)}\n${rows.join('')}`
}

test('"What works where" is up to date', () => {
  if (process.env.UPDATE) writeFileSync(page, readFileSync(page, 'utf8').replace(place, table))
  assert.equal(place.exec(readFileSync(page, 'utf8'))?.[0], table(), 'run this test with UPDATE=1')
})

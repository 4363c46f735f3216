// Spotter's own files, written directly for sizes that would take too long to play.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'

export const sessionKey = (id) => createHash('sha256').update(id).digest('hex').slice(0, 20)
export const sessionFolder = (world, id) => join(world.home, 'spotter', 'sessions', sessionKey(id))

/** Stores a session's state and journal again, under another id. */
export function copySession(world, from, id) {
  const [source, target] = [sessionFolder(world, from), sessionFolder(world, id)]
  world.write(join(target, 'state.json'), readFileSync(join(source, 'state.json'), 'utf8').replaceAll(from, id))
  cpSync(join(source, 'journal.jsonl'), join(target, 'journal.jsonl'))
}

/** Replaces the findings of the world's one work tree. Reviews would merge so many that are alike. */
export function writeLedger(world, given) {
  const projects = join(world.home, 'spotter', 'projects')
  const file = readdirSync(projects)
    .map((project) => join(projects, project, 'ledger.json'))
    .find(existsSync)
  const findings = given.map((fields, n) => ({
    id: String(n + 1),
    source: 'Advisor',
    sources: ['Advisor'],
    note: `Handler ${n} drops the error from its query, so a failed write is reported to the caller as a success.`,
    state: 'open',
    delivery: 'sent',
    raised: new Date().toISOString(),
    ...fields,
  }))
  world.write(`${file}.new`, JSON.stringify({ version: 2, data: { findings, lastId: findings.length } }))
  renameSync(`${file}.new`, file)
}

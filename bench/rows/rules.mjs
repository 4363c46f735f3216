// Lasting rules that are recognised in people's real messages, and how often others get an offer.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { root } from '../../scripts/lib/project.mjs'
import { fromLines } from '../lib/cli.mjs'
import { heldBack, noRealData, realData, realRows } from '../lib/real.mjs'

const large = { encoding: 'utf8', maxBuffer: 2 ** 29 }

function offers(rows) {
  const input = rows.map(({ text }) => JSON.stringify(text)).join('\n')
  const rules = fromLines(execFileSync('go', ['run', './bench/rules'], { ...large, cwd: root, input }))
  return `${rules.filter(({ text }) => text).length} of ${rows.length}`
}

/** The user's messages in a session of Claude Code or Codex. */
function* messagesOf({ file }) {
  for (const line of execFileSync('xz', ['-dc', join(realData, file)], large).split('\n')) {
    let row
    try {
      row = JSON.parse(line)
    } catch {
      continue // Other hosts' files, and a few damaged rows.
    }
    const content = row?.type === 'user' && !row.isMeta && !row.isSidechain && row.message?.content
    if (content) yield Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : content
    if (row?.payload?.type === 'user_message') yield row.payload.message
  }
}

function score(inPart) {
  const labelled = realRows('corrections.jsonl').filter(inPart)
  const sure = labelled.filter(({ unsure }) => !unsure)
  const isRule = ({ labels }) => labels.includes('rule')
  const sessions = realRows('sessions.jsonl').filter(inPart)
  const others = new Set(sessions.flatMap((session) => [...messagesOf(session)]))
  for (const { text } of realRows('prompts.jsonl').filter(inPart)) others.add(text)
  for (const { text } of [...labelled, { text: '' }]) others.delete(text)
  return [sure.filter(isRule), sure.filter((row) => !isRule(row)), [...others].map((text) => ({ text }))]
    .map(offers)
    .join(' / ')
}

export async function stated() {
  if (!realData) return noRealData
  return {
    measured: score(heldBack),
    notes: [
      `those are the held-back repositories. The others, on which the patterns were written: ${score((row) => !heldBack(row))}`,
      'four patterns were changed after the held-back part was first scored, at 0 of 3 / 2 of 80 / 2 of 626',
      'the first two groups are model-labelled and were picked by keyword. The third has no labels, so it may hold rules',
    ],
  }
}

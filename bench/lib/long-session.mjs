// An ordinary session of any length, as rows of the plain session format.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { range } from './sample.mjs'
import { clearTask } from './tasks.mjs'

const source = (n) =>
  range(20)
    .map((i) => `export const step${i} = (sum) => sum + ${i === n % 20 ? n : i}\n`)
    .join('')
const tool = (name, args, output, exit) => ({ type: 'tool', name, args, output, exit })
const fileOf = (n) => `part${n % 7}.js`

const read = (n) => tool('read', { file_path: fileOf(n) }, source(n))
const search = (n) => tool('bash', { command: `grep -rn "sum + ${n}" . | head` }, `${fileOf(n)}:3:sum + ${n}\n`, 0)
const remark = (n) => ({ type: 'assistant', text: `Step ${n} of the total is next.` })
const write = (n) => tool('write', { file_path: fileOf(n), content: source(n) }, 'ok')
const test = (n) => tool('bash', { command: 'node --test' }, `# tests ${n}\n# pass ${n}\n# fail 0\n`, 0)
const cycle = [read, search, read, remark, read, write, read, search, remark, read]

/** Event `n`. A turn has 100: a request, work in which every tenth event is an edit, a test run, an answer, the end. */
export function event(n) {
  const place = n % 100
  if (place === 0) return { type: 'user', text: clearTask }
  if (place === 97) return test(n)
  if (place === 98) return { type: 'assistant', text: `The total now adds the fee, up to step ${n}.` }
  return place === 99 ? { type: 'end' } : cycle[place % cycle.length](n)
}

/** Plays events `from` up to `to` in a session of `spotter serve`. Edits really happen. */
export async function play(session, from, to) {
  const { workspace } = session.info
  mkdirSync(workspace, { recursive: true })
  for (let n = from; n < to; n++) {
    const { type, text, ...call } = event(n)
    const act = () => call.name === 'write' && writeFileSync(join(workspace, call.args.file_path), call.args.content)
    if (type === 'user') await session.prompt(text)
    else if (type === 'assistant') await session.say(text)
    else if (type === 'end') await session.stop()
    else await session.tool({ ...call, act })
  }
}

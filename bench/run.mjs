// Measures Spotter against its targets: node bench/run.mjs [T1 T15 scale web ...], by default all.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os'
import { manifest } from '../scripts/lib/project.mjs'
import { table } from './lib/format.mjs'
import { range } from './lib/sample.mjs'
import { targets, untimed } from './targets.mjs'

const extras = { scale: 'scale/table.mjs#scale', web: 'rows/browser.mjs#browser' }
const patienceMs = 60 * 60_000

const chosen = choose(process.argv.slice(2).join(','))
const loadBefore = loadavg()[0]
const started = performance.now()
const results = new Map()
const waiting = chosen.filter((id) => untimed.has(id))
await Promise.all(range(availableParallelism()).map(() => measureAll(waiting)))
await measureAll(chosen.filter((id) => !untimed.has(id)))

const rows = targets.filter(({ id }) => results.has(id))
console.log(`\n${machine()}\nThe model is scripted: these figures measure Spotter, and not the quality of a review.\n`)
if (rows.length > 0) printTargets()
for (const id of chosen.filter((id) => id in extras)) {
  const { report, error } = results.get(id)
  console.log(`## ${id}\n\n${report ?? `Failed: ${error}`}\n`)
}
// A missed target is a result. Only a row that could not be measured is a failure.
if ([...results.values()].some(({ error }) => error)) process.exitCode = 1

function choose(list) {
  const known = [...targets.map(({ id }) => id), ...Object.keys(extras)]
  const wanted = list.split(/[\s,]+/).filter(Boolean)
  const same = (a) => (b) => a.toLowerCase() === b.toLowerCase()
  const unknown = wanted.find((name) => !known.some(same(name)))
  if (unknown) {
    console.error(`There is no row ${unknown}. The rows are ${known.join(', ')}.`)
    process.exit(2)
  }
  return wanted.length > 0 ? known.filter((id) => wanted.some(same(id))) : known
}

async function measureAll(queue) {
  for (let id = queue.shift(); id; id = queue.shift()) results.set(id, await measure(id))
}

// Each row has a process of its own, so that neither its failure nor its heap reaches the next.
async function measure(id) {
  const begun = performance.now()
  const entry = extras[id] ?? targets.find((target) => target.id === id).entry
  const child = fork(new URL('lib/measure.mjs', import.meta.url), [entry], { timeout: patienceMs })
  let result
  child.on('message', (message) => {
    result = message
  })
  const [code, signal] = await once(child, 'close')
  result ??= { error: `its process ended with ${signal ?? code}` }
  console.error(
    `${id}: ${result.error ?? result.measured ?? 'done'} (${Math.round((performance.now() - begun) / 1000)} s)`,
  )
  return result
}

function machine() {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`
  const minutes = ((performance.now() - started) / 60_000).toFixed(1)
  return (
    `Spotter ${manifest.version} on ${type()} ${process.arch}, ${hardware}, Node ${process.version}. ` +
    `Load before the run: ${loadBefore.toFixed(1)}. It took ${minutes} minutes.`
  )
}

function printTargets() {
  const verdicts = { true: 'met', false: 'MISSED' }
  const line = ({ id, measure, baseline, target }) => {
    const { measured, met, error } = results.get(id)
    return [id, measure, baseline, target, measured ?? '', error ? 'FAILED' : (verdicts[met] ?? 'undecided')]
  }
  console.log(`## targets\n\n${table(['#', 'Measure', 'Baseline', 'Target', 'Measured', 'Result'], rows.map(line))}\n`)
  console.log(
    "From T18 on, a baseline is Spotter 0.1.0's, on other samples than these. It is stated, and not run again.\n",
  )
  for (const { id } of rows) {
    const { notes = [], error } = results.get(id)
    for (const note of error ? [error] : notes) console.log(`- ${id}: ${note}`)
  }
  console.log()
}

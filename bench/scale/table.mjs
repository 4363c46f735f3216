// Times each feature through each interface, on a small input and on large ones.
import assert from 'node:assert/strict'
import { duration, table, times } from '../lib/format.mjs'
import { alternate, timed } from '../lib/sample.mjs'
import { inputs, prepare } from './inputs.mjs'
import { probes } from './probes.mjs'

const rounds = 3

const legend = [
  'Small is one session of 100 events, an output of 1 KB, 100 files and one advisor, with 50 past sessions, 100 open findings and 30 new files. Each other column makes one of these large.',
  'With 50 sessions, the time is until all 50 are done. The model answers at once. A blank cell is a size that does not bear on the feature,',
  'but for `review FILE` at 10,000 events: that passes the default review budget, and ends as not reviewed.',
  "Plugin rows include dsh's own time, and dsh cuts a long output before Spotter sees it. Web rows are the engine's answer, without a browser.",
]

export async function scale(t) {
  const settings = []
  for (const input of inputs) settings.push({ ...input, ...(await prepare(t, input.sizes)) })
  const failures = []
  const rows = []
  for (const probe of probes) rows.push([probe.via, probe.feature, ...(await cells(probe, settings, failures))])
  const head = ['Interface', 'Feature', ...inputs.map(({ title }) => title)]
  const report = [table(head, rows), '', ...legend, ...new Set(failures)].join('\n')
  return { report, error: failures[0] }
}

async function cells(probe, settings, failures) {
  const applies = ({ large }) => !large || !probe.on || probe.on.includes(large)
  const sampler = (setting) => () =>
    sample(probe, setting).catch((error) => {
      failures.push(`Failed: ${probe.via}, ${probe.feature}, ${setting.title}: ${error.message.split('\n')[0]}`)
      return Number.NaN
    })
  const used = settings.filter(applies)
  const medians = await alternate(probe.once ? 1 : rounds, used.map(sampler))
  return settings.map((setting) => {
    const ms = medians[used.indexOf(setting)]
    if (ms === undefined) return ''
    if (Number.isNaN(ms)) return 'FAILED'
    return setting.large ? `${duration(ms)} (${times(ms / medians[0])})` : duration(ms)
  })
}

async function sample({ probe, reviews }, setting) {
  const { world, sessions, sizes } = setting
  world.model.requests.length = 0
  const work = await Promise.all(sessions.map((session) => probe(setting, session)))
  const ms = await timed(() => Promise.all(work.map((run) => run())))
  const due = reviews ? sessions.length * sizes.advisors : 0
  assert.ok(world.model.of('reviewer').length >= due, `fewer than ${due} reviews were made`)
  return ms
}

// People's real Claude Code sessions, played through the hooks: what reviews cost, and how long the agent waits.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { join, resolve, sep } from 'node:path'
import { createWorld } from '../../e2e/support/index.mjs'
import { bill, cachedPrice } from '../lib/bill.mjs'
import { atRest, configure, spotter, status } from '../lib/cli.mjs'
import { count, duration, percent } from '../lib/format.mjs'
import { attended, payload } from '../lib/hooks.mjs'
import { noRealData, realData, realRows } from '../lib/real.mjs'
import { median, range, sum, timed } from '../lib/sample.mjs'

const sampleSize = process.env.FULL ? Number.POSITIVE_INFINITY : 24
const charactersPerToken = 4

// The transcripts do not hold their projects' rules. This is about the most that an advisor gets of one file.
const rules = range(150)
  .map((n) => `${`- Rule ${n}: keep each handler short, and name it after what it returns.`.padEnd(78, '.')}\n`)
  .join('')

export async function cost(t) {
  if (!realData) return noRealData
  const seed = process.env.SEED ?? '1'
  const place = ({ file }) => createHash('sha256').update(`${seed} ${file}`).digest().readUInt32BE()
  const all = realRows('sessions.jsonl').filter(({ host }) => host === 'claude-code')
  const played = []
  for (const { file } of all.toSorted((a, b) => place(a) - place(b)).slice(0, sampleSize)) {
    played.push(await replay(t, file))
  }
  const billed = played.filter(({ agent }) => agent.uncached > 0)
  const priced = ({ uncached, cached }, price) => uncached + cached * price
  const advisorTokens = (characters, price) => priced(characters, price) / charactersPerToken
  const shares = (price, sent = 'advisor') =>
    billed.map((one) => advisorTokens(one[sent], price) / priced(one.agent, price))
  const overall =
    sum(billed.map(({ advisor }) => advisorTokens(advisor, cachedPrice))) /
    sum(billed.map(({ agent }) => priced(agent, cachedPrice)))
  const [calls, stops] = [played.flatMap((one) => one.callMs), played.flatMap((one) => one.stopMs)]
  const spread = (ms) => `median ${duration(median(ms))}, 99th percentile ${duration(quantile(ms, 0.99))}`
  const withoutRules = median(shares(cachedPrice, 'withoutRules'))
  const share = median(shares(cachedPrice))
  return {
    measured: `${percent(share)}; ${duration(median(calls))} of hooks a call`,
    met: share <= 0.05,
    notes: [
      `${played.length} of ${all.length} sessions (SEED=${seed}; FULL=1 plays all): ${count(calls.length)} calls, ${stops.length} turns, ${sum(played.map(({ advisor }) => advisor.requests))} requests`,
      `a cached token counts 1/30 on both sides; at 1/10 the median is ${percent(median(shares(1 / 10)))}`,
      `all sessions together: ${percent(overall)}; 90th percentile of sessions: ${percent(quantile(shares(cachedPrice), 0.9))}`,
      `without the ${count(rules.length)} characters of project rules, the median is ${percent(withoutRules)}`,
      `sessions that end with the advisor paused by a budget: ${played.filter(({ paused }) => paused).length}`,
      `timed from Node: the hooks of a call, ${spread(calls)}; the end of a turn, ${spread(stops)}`,
    ],
  }
}

const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * q)]
const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []))
const textOf = (message) =>
  blocksOf(message)
    .map(({ text }) => text ?? '')
    .join('')

/** The messages of a transcript, moved to the workspace. A line that holds two rows is left out. */
function readMessages(file, workspace) {
  const saved = execFileSync('xz', ['-dc', join(realData, file)], { maxBuffer: 2 ** 30, encoding: 'utf8' })
  const [, folder] = /"cwd":"([^"]+)"/.exec(saved)
  const rows = saved
    .replaceAll(folder, workspace)
    .split('\n')
    .flatMap((line) => {
      try {
        return [JSON.parse(line)]
      } catch {
        return []
      }
    })
  return rows.filter((row) => row.message && !row.isSidechain && !row.isMeta && !row.isCompactSummary)
}

/** The input tokens that the agent's provider reported. A response is saved as several rows. */
function agentInput(rows) {
  const responses = rows.filter(({ message }) => message.usage).map(({ message }) => [message.id, message.usage])
  const total = (field) => sum([...new Map(responses).values()].map((usage) => usage[field] ?? 0))
  return {
    uncached: total('input_tokens') + total('cache_creation_input_tokens'),
    cached: total('cache_read_input_tokens'),
  }
}

async function replay(t, file) {
  const world = await createWorld(t, { files: { 'CLAUDE.md': rules } })
  const env = attended(world.env)
  execFileSync('git', ['init', '-q'], { cwd: world.workspace, env })
  await configure(world, env, {})
  const rows = readMessages(file, world.workspace)
  const player = new Player(world, env)
  for (const row of rows) await player.play(row)
  await player.endTurn()
  const [review] = world.model.of('reviewer')
  assert.ok(review?.text.includes('Rule 149') ?? true, `the advisor did not get the rules in ${file}`)
  const { advisors } = await status(world, 'replay')
  await world.close()
  return {
    advisor: bill(world.model),
    agent: agentInput(rows),
    withoutRules: bill(world.model, /> - Rule \d+: keep each handler.*\n/g),
    paused: advisors.some(({ paused }) => paused),
    callMs: player.callMs,
    stopMs: player.stopMs,
  }
}

/** Sends a transcript's rows as hooks. Edits really happen, commands are not run, and no reply is obeyed. */
class Player {
  callMs = []
  stopMs = []
  #calls = new Map()
  #said = ''
  #working = false

  constructor(world, env) {
    this.world = world
    this.env = env
  }

  #send(event, fields) {
    const input = payload(this.world, 'replay', event, fields)
    return timed(async () => {
      const reply = await spotter(this.world, ['hook', 'claude'], { env: this.env, input })
      assert.doesNotMatch(JSON.parse(reply || '{}').systemMessage ?? '', /unwatched/i)
    })
  }

  async play({ type, message, toolUseResult }) {
    const results = blocksOf(message).filter((block) => block.type === 'tool_result')
    if (type === 'assistant') {
      this.#working = true
      this.#said += textOf(message)
      for (const block of blocksOf(message)) if (block.type === 'tool_use') this.#calls.set(block.id, block)
    } else if (results.length > 0) {
      for (const result of results) await this.#call(result, toolUseResult)
    } else if (!/^(<local-command|\[Request interrupted)/.test(textOf(message))) {
      await this.endTurn()
      await this.#send('UserPromptSubmit', { prompt: textOf(message) })
    }
  }

  async #call(result, response) {
    const use = this.#calls.get(result.tool_use_id)
    if (!use) return
    if (this.#said) await this.#send('MessageDisplay', { message_id: use.id, index: 0, delta: this.#said })
    this.#said = ''
    const call = { tool_use_id: use.id, tool_name: use.name, tool_input: use.input }
    const edit = result.is_error ? undefined : this.#edit(use, response)
    if (edit?.before) this.world.write(edit.path, edit.before)
    let ms = await this.#send('PreToolUse', call)
    if (edit) this.world.write(edit.path, edit.after)
    ms += result.is_error
      ? await this.#send('PostToolUseFailure', { ...call, error: textOf(result) })
      : await this.#send('PostToolUse', { ...call, tool_response: response ?? textOf(result) })
    ms += await this.#send('PostToolBatch', { tool_calls: [{ ...call, tool_response: result.content }] })
    this.callMs.push(ms)
    await atRest(this.world, 'replay') // So that no two reviews merge for the replay's speed.
  }

  /** A file of the workspace before and after a call, if that wrote one. */
  #edit({ name, input }, response) {
    const path = resolve(this.world.workspace, input.file_path ?? '')
    if (!['Write', 'Edit'].includes(name) || !path.startsWith(this.world.workspace + sep)) return
    if (name === 'Write') return { path, before: response?.originalFile, after: input.content }
    const before = response?.originalFile || input.old_string
    const replace = input.replace_all ? 'replaceAll' : 'replace'
    return { path, before, after: before[replace](input.old_string, () => input.new_string) }
  }

  async endTurn() {
    if (!this.#working) return
    this.stopMs.push(await this.#send('Stop', { last_assistant_message: this.#said }))
    this.#said = ''
    this.#working = false
    await atRest(this.world, 'replay')
  }
}

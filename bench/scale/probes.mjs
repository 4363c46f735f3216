// What the scale table times. A probe sets one session up, and resolves to the work that is timed.
import assert from 'node:assert/strict'
import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { bash, call } from '../../e2e/support/index.mjs'
import { spotter } from '../lib/cli.mjs'
import { hook, toolCall } from '../lib/hooks.mjs'
import { brief, clearTask, interview } from '../lib/tasks.mjs'
import { build } from './inputs.mjs'

const newBrief = () => brief(randomInt(1e9))

/** A turn in dsh. `after` maps the agent's previous call to its next. */
const turn =
  (first, after = {}) =>
  ({ world }, session) => {
    world.model.script.agent = ({ body }) => {
      const previous = body.messages.findLast(({ role }) => role === 'assistant')?.tool_calls?.[0].function.name
      return previous ? after[previous]?.() : first
    }
    return () => session.send(clearTask)
  }

const hooks =
  ({ world, env }, { id }) =>
  (event, fields) =>
    hook(world, env, id, event, fields)

async function hookedBuild(setting, session) {
  const run = hooks(setting, session)
  const fields = toolCall('Bash', { command: build })
  await run('PreToolUse', fields)
  setting.world.write(`built-${fields.tool_use_id}.txt`, 'built\n')
  await run('PostToolUseFailure', { ...fields, error: `Exit code 1\n${setting.output}error: ${fields.tool_use_id}` })
}

const afterPrompt = (probe) => async (setting, session) => {
  await hooks(setting, session)('UserPromptSubmit', { prompt: clearTask })
  return probe(setting, session)
}

const oneHook = (event, fields) => (setting, session) => () => hooks(setting, session)(event, fields())

async function hookedStop(setting, session) {
  await hookedBuild(setting, session)
  return () => hooks(setting, session)('Stop', { last_assistant_message: 'The build still fails.' })
}

async function hookedEdit(setting, session) {
  const run = hooks(setting, session)
  const [file_path, content] = [`${session.id}.js`, `export const fee = ${randomInt(1e9)}\n`]
  const fields = toolCall('Write', { file_path: join(setting.world.workspace, file_path), content })
  await run('PreToolUse', fields)
  setting.world.write(file_path, content)
  await run('PostToolUse', { ...fields, tool_response: {} })
}

/** The workspace has new files that are not the agent's, so the guard holds this. */
async function hookedClean(setting, session) {
  const reply = await hooks(setting, session)('PreToolUse', toolCall('Bash', { command: 'git clean -fd' }))
  assert.equal(reply.hookSpecificOutput?.permissionDecision, 'deny')
}

const timing =
  (work) =>
  (...given) =>
  () =>
    work(...given)

async function confirmation({ tool }, { id }) {
  const confirm = await tool(id, 'grill_confirm', newBrief())
  return async () => assert.ok((await confirm()).confirmed)
}

async function questions(setting, session) {
  await (await confirmation(setting, session))() // It ends the last interview, whose rounds are limited.
  return setting.tool(session.id, 'grill_start', interview)
}

const command =
  (args) =>
  ({ world, env }, { id }) =>
  () =>
    spotter(world, args.replace('ID', id).split(' '), { env })

const page =
  (endpoint, input) =>
  ({ world, engine }, { id }) =>
  () => {
    const host = { session: engine.session(id).info, workspaces: [{ id: 'project', path: world.workspace }] }
    return engine.request(`web.${endpoint}`, { input: { sessionId: id, workspaceId: 'project', ...input }, host })
  }

// `on` lists the sizes that can matter, if not all do. With `reviews`, each advisor must have been asked.
const state = ['events', 'sessions', 'advisors', 'past', 'findings']
const tree = ['files', 'changed']
const project = ['files', 'advisors']
const history = ['events', 'past', 'findings']
const saved = ['events', 'outputBytes', 'advisors']

export const probes = [
  {
    via: 'plugin',
    feature: 'first turn: shell change, checks, review',
    probe: turn(bash(build)),
    reviews: true,
    once: true,
  },
  { via: 'plugin', feature: 'later turn, the same', probe: turn(bash(build)), reviews: true },
  {
    via: 'plugin',
    feature: 'turn with questions and a brief',
    probe: turn(call('grill_start', interview), { grill_start: () => call('grill_confirm', newBrief()) }),
    on: [...state, 'files'],
  },
  {
    via: 'plugin',
    feature: '/spotter status',
    probe: (_, session) => () => session.command('/spotter status'),
    on: state,
  },
  {
    via: 'hooks',
    feature: 'judge a message',
    probe: oneHook('UserPromptSubmit', () => ({ prompt: clearTask })),
    on: [...state, 'files'],
  },
  {
    via: 'hooks',
    feature: 'gate on a read',
    probe: oneHook('PreToolUse', () => toolCall('Bash', { command: 'git status' })),
    on: [...state, 'files'],
  },
  { via: 'hooks', feature: 'guard holds git clean', probe: afterPrompt(timing(hookedClean)), on: [...state, ...tree] },
  {
    via: 'hooks',
    feature: 'before and after an edit',
    probe: afterPrompt(timing(hookedEdit)),
    on: [...state, ...tree],
  },
  { via: 'hooks', feature: 'before and after a shell change', probe: afterPrompt(timing(hookedBuild)) },
  { via: 'hooks', feature: 'stop: checks, review, receipt', probe: afterPrompt(hookedStop), reviews: true },
  { via: 'MCP', feature: 'a round of questions', probe: questions, on: [...state, 'files'] },
  { via: 'MCP', feature: 'confirm and save a brief', probe: confirmation, on: [...state, 'files'] },
  { via: 'CLI', feature: 'status', probe: command('status --session ID'), on: state },
  { via: 'CLI', feature: 'findings', probe: command('findings --session ID'), on: state },
  { via: 'CLI', feature: 'roster', probe: command('roster'), on: project },
  { via: 'CLI', feature: 'prefs', probe: command('prefs --project'), on: ['sessions', 'files'] },
  { via: 'CLI', feature: 'review --no-model FILE', probe: command('review --no-model ../saved.jsonl'), on: saved },
  {
    via: 'CLI',
    feature: 'review FILE',
    probe: command('review ../saved.jsonl'),
    on: ['outputBytes', ...project],
    reviews: true,
  },
  {
    via: 'CLI',
    feature: 'review --diff',
    probe: command('review --diff'),
    on: [...tree, 'advisors', 'findings'],
    reviews: true,
  },
  { via: 'CLI', feature: 'verify --list', probe: command('verify --list'), on: tree },
  { via: 'CLI', feature: 'verify, with a check that does nothing', probe: command('verify'), on: tree },
  { via: 'CLI', feature: 'scan', probe: command('scan ../past'), on: ['past'] },
  { via: 'CLI', feature: 'sessions', probe: command('sessions'), on: history },
  { via: 'CLI', feature: 'stats', probe: command('stats'), on: history },
  { via: 'CLI', feature: 'report', probe: command('report --session ID'), on: [...history, ...tree] },
  { via: 'CLI', feature: 'brief', probe: command('brief --session ID'), on: history },
  { via: 'web', feature: "a session's status and findings", probe: page('poll'), on: state },
  { via: 'web', feature: 'roster', probe: page('roster'), on: project },
  { via: 'web', feature: 'memory', probe: page('memory'), on: ['sessions', 'files'] },
]

import { execFileSync, spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { call, createWorld, dshScript } from '../../support/index.mjs'

/** dsh has one provider for the agent and the reviewers, so one scripted model plays both. */
async function createUser(t, _, { steps, script, files, settings = {} }) {
  const agent = { steps: [...steps], requests: [] }
  async function nextStep({ body }) {
    const request = JSON.stringify(body)
    agent.requests.push(request)
    const step = agent.steps.shift()
    const { name, input, text } = (typeof step === 'function' ? await step(request) : step) ?? { text: 'Done.' }
    return name ? call(name, input) : text
  }
  const world = await createWorld(t, { files, script: { ...script, agent: nextStep } })
  const options = { cwd: world.workspace, env: world.env, encoding: 'utf8' }
  execFileSync('git', ['init', '--quiet'], options)
  const spotter = (...args) => spawnSync(world.binary, args, options).stdout
  for (const [key, value] of Object.entries(settings)) spotter('config', 'set', key, value)
  return Object.assign(world, { agent, spotter, engine: world.binary })
}

const transcripts = (user) => globSync(join(user.home, 'sessions/*/*/session.jsonl.zstd'))

export default {
  name: 'dsh',
  title: 'dsh',
  program: dshScript,
  createUser,
  run: (user, task) => user.headless(task),
  async resume(user, message) {
    const session = await user.open({ resume: transcripts(user)[0].split('/').at(-2) })
    await session.send(message)
  },
  async open(user) {
    const session = await user.open({ answer: () => 'dismiss' })
    return { say: session.post, cancel: session.cancel, screen: () => session.host.output.stderr }
  },
  transcripts,

  bash: (command) => ({ name: 'bash', input: { command, description: 'Run a command' } }),
  create: (file_path, content) => ({ name: 'write', input: { file_path, content } }),
  grill: (name, input) => ({ name, input }),
}

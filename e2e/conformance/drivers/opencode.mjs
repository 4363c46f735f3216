import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { modules } from '../../hooks/support/hosts.mjs'
import { openTerminal } from '../../hooks/support/terminal.mjs'

const program = join(modules, `opencode-linux-${process.arch}`, 'bin', 'opencode')
const run = (user, ...args) => user.start(program, ['run', '--auto', ...args]).ended

export default {
  name: 'opencode',
  title: 'OpenCode',
  program,
  prepare(user) {
    Object.assign(user.env, { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' })
    const save = (name, value) => user.write(`../.config/opencode/${name}`, JSON.stringify(value))
    const options = { baseURL: `${user.agent.url}/v1`, apiKey: 'made-up' }
    save('opencode.json', {
      model: 'script/script',
      provider: { script: { npm: '@ai-sdk/openai-compatible', options, models: { script: {} } } },
    })
    // With these, OpenCode does not try to download its package for plugins.
    const needs = { dependencies: { '@opencode-ai/plugin': '*' } }
    save('package.json', needs)
    save('package-lock.json', { packages: { '': needs } })
    mkdirSync(user.path('../.config/opencode/node_modules'))
  },
  run,
  resume: (user, message) => run(user, '--continue', message),
  fork: (user, message) => run(user, '--continue', '--fork', message),
  async open(user, ...flags) {
    const terminal = openTerminal(user, [program, '--auto', ...flags])
    await terminal.sees('ctrl+p')
    return { ...terminal, cancel: () => terminal.press('Escape', 'Escape') }
  },
  transcripts(user) {
    const id = /ses_\w+/.exec(user.spotter('status', '--json'))[0]
    execFileSync('sh', ['-c', '"$0" export "$1" > ../export.json', program, id], {
      cwd: user.project,
      env: user.env,
      stdio: 'pipe',
    })
    return [user.path('../export.json')]
  },

  bash: (command) => ({ name: 'bash', input: { command, description: 'Run a command' } }),
  create: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  grill: (tool, input) => ({ name: `spotter_${tool}`, input }),
  delegate: (prompt) => ({ name: 'task', input: { prompt, description: 'Help', subagent_type: 'general' } }),
}

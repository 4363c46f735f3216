import { globSync } from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../../scripts/lib/project.mjs'
import { modules } from '../../hooks/support/hosts.mjs'
import { openTerminal } from '../../hooks/support/terminal.mjs'

const program = join(modules, '@github', `copilot-linux-${process.arch}`, 'copilot')
const run = (user, task, ...flags) => user.start(program, ['--allow-all-tools', ...flags, '-p', task]).ended

export default {
  name: 'copilot',
  title: 'Copilot CLI',
  program,
  prepare(user) {
    Object.assign(user.env, {
      COPILOT_HOME: join(user.home, '.config', 'copilot'),
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${user.agent.url}/v1`,
      COPILOT_MODEL: 'script',
      COPILOT_PKG_CACHE_HOME: join(tools, 'hosts', 'cache'), // Else it unpacks 235 MB for each user.
    })
    user.write(join(user.env.COPILOT_HOME, 'config.json'), JSON.stringify({ trustedFolders: [user.project] }))
  },
  run,
  resume: (user, message) => run(user, message, '--continue'),
  async open(user, ...flags) {
    const terminal = openTerminal(user, [program, '--allow-all-tools', ...flags], '❯ ')
    await terminal.sees('? help')
    return { ...terminal, cancel: () => terminal.press('C-c') }
  },
  transcripts: (user) => globSync(join(user.env.COPILOT_HOME, 'session-state/*/events.jsonl')),

  bash: (command, more) => ({ name: 'bash', input: { command, description: 'Run a command', ...more } }),
  create: (path, file_text) => ({ name: 'create', input: { path, file_text } }),
  grill: (tool, input) => ({ name: `spotter-${tool}`, input }),
}

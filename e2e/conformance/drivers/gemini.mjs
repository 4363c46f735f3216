import { globSync } from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../../scripts/lib/project.mjs'
import { modules } from '../../hooks/support/hosts.mjs'
import { openTerminal } from '../../hooks/support/terminal.mjs'

const program = join(modules, '@google', 'gemini-cli', 'bundle', 'gemini.js')
const command = [program, '--model', 'gemini-2.5-flash', '--yolo']

export default {
  name: 'gemini',
  title: 'Gemini CLI',
  program,
  prepare(user) {
    Object.assign(user.env, {
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: user.agent.url,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      NODE_COMPILE_CACHE: join(tools, 'compile-cache'),
    })
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    }
    user.write('../.gemini/settings.json', JSON.stringify(settings))
  },
  run: (user, task) => user.start(process.execPath, [...command, '-p', task]).ended,
  resume: (user, message) => user.start(process.execPath, [...command, '--resume', 'latest', '-p', message]).ended,
  async open(user) {
    const terminal = openTerminal(user, [process.execPath, ...command])
    await terminal.sees('Type your message')
    return terminal
  },
  transcripts: (user) => globSync(join(user.home, '.gemini/tmp/*/chats/session-*')),

  bash: (command) => ({ name: 'run_shell_command', input: { command } }),
  create: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
  grill: (tool, input) => ({ name: `mcp_spotter_${tool}`, input }),
}

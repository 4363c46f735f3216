import { globSync } from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../../scripts/lib/project.mjs'
import { modules } from '../../hooks/support/hosts.mjs'
import { openTerminal } from '../../hooks/support/terminal.mjs'

const program = join(modules, '@qwen-code', 'qwen-code', 'cli-entry.js')
const command = [program, '--auth-type', 'openai', '--yolo']
let project

export default {
  name: 'qwen',
  title: 'Qwen Code',
  program,
  prepare(user) {
    project = user.project
    Object.assign(user.env, {
      OPENAI_API_KEY: 'made-up',
      OPENAI_BASE_URL: `${user.agent.url}/v1`,
      OPENAI_MODEL: 'script',
      NODE_COMPILE_CACHE: join(tools, 'compile-cache'),
    })
    const settings = {
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      // These ask the agent's model with the agent's tools, and so would take its steps.
      memory: { enableManagedAutoMemory: false },
      ui: { enableFollowupSuggestions: false },
    }
    user.write('../.qwen/settings.json', JSON.stringify(settings))
  },
  run: (user, task) => user.start(process.execPath, [...command, '-p', task]).ended,
  resume: (user, message) => user.start(process.execPath, [...command, '--continue', '-p', message]).ended,
  async open(user) {
    const terminal = openTerminal(user, [process.execPath, ...command])
    await terminal.sees('Type your message')
    return terminal
  },
  transcripts: (user) => globSync(join(user.home, '.qwen/projects/*/chats/*.jsonl')),

  bash: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
  // Qwen Code takes only absolute paths, and the project is made after the steps.
  create: (path, content) => () => ({ name: 'write_file', input: { file_path: join(project, path), content } }),
  grill: (tool, input) => ({ name: `mcp__spotter__${tool}`, input }),
}

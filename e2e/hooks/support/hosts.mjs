// The real hosts, behind one interface: how to set each up, how its model calls
// tools, and how to run it once with nobody present.
import { globSync } from 'node:fs'
import { basename, join } from 'node:path'
import { tools } from '../../../scripts/lib/project.mjs'
import { openTerminal } from './terminal.mjs'

export const modules = join(tools, 'hosts', 'node_modules')

export const skill = (name, body) => `---\nname: ${name}\ndescription: A skill\nallowed-tools: Bash\n---\n${body}\n`

export const claude = {
  name: 'claude',
  title: 'Claude Code',
  program: join(modules, '@anthropic-ai', `claude-code-linux-${process.arch}`, 'claude'),
  prepare(user) {
    Object.assign(user.env, {
      CLAUDE_CONFIG_DIR: join(user.home, 'claude'),
      CLAUDE_CODE_TMPDIR: user.home,
      ANTHROPIC_BASE_URL: user.agent.url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
    })
  },
  flags: ['-p', '--verbose', '--output-format', 'stream-json', '--allowedTools', 'Bash Write Edit Agent Skill'],
  run: (user, task, ...flags) =>
    user.start(claude.program, [...claude.flags, '--permission-mode', 'manual', ...flags, '--', task]).ended,
  resume: (user, message) => claude.run(user, message, '--continue'),
  fork: (user, message) => claude.run(user, message, '--continue', '--fork-session'),
  transcripts: (user) => globSync(join(user.env.CLAUDE_CONFIG_DIR, 'projects/*/*.jsonl')),
  command: (name, body) => ({ file: { [`.claude/commands/${name}.md`]: body }, typed: `/${name}` }),

  bash: (command) => ({ name: 'Bash', input: { command } }),
  background: (command) => ({ name: 'Bash', input: { command, run_in_background: true } }),
  create: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
  failingEdit: (file_path) => ({ name: 'Edit', input: { file_path, old_string: 'absent', new_string: 'x' } }),
  grill: (tool, input) => ({ name: `mcp__spotter__${tool}`, input }),
  delegate: (prompt) => ({ name: 'Agent', input: { prompt, description: 'Help', run_in_background: false } }),
}

const patch = (path, content) =>
  `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch`

const failingPatch = (path) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-absent\n+x\n*** End Patch`

function codexWith(model, calls) {
  const program = join(modules, '@openai', 'codex', 'bin', 'codex.js')
  // Codex's own switch for automation. The terminal test grants trust as a user does.
  const exec = ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'workspace-write']
  const transcripts = (user) => globSync(join(user.env.CODEX_HOME, 'sessions/*/*/*/*.jsonl')).sort()
  return {
    name: 'codex',
    program,
    prepare(user) {
      Object.assign(user.env, { CODEX_HOME: join(user.home, 'codex'), SCRIPT_KEY: 'made-up' })
      user.write(
        join(user.env.CODEX_HOME, 'config.toml'),
        `model = "${model}"
model_provider = "script"
check_for_update_on_startup = false
analytics = { enabled = false }
feedback = { enabled = false }
otel = { exporter = "none", metrics_exporter = "none" }
model_providers.script = { name = "script", base_url = "${user.agent.url}/v1", env_key = "SCRIPT_KEY", wire_api = "responses" }
`,
      )
    },
    run: (user, task) => user.start(process.execPath, [program, ...exec, task]).ended,
    resume: (user, message) => user.start(process.execPath, [program, ...exec, 'resume', '--last', message]).ended,
    fork(user, message) {
      const id = basename(transcripts(user)[0], '.jsonl').slice(-36)
      return user.start(process.execPath, [program, ...exec, 'fork', id, message]).ended
    },
    transcripts,
    command: (name, body) => ({ file: { [`.agents/skills/${name}/SKILL.md`]: skill(name, body) }, typed: `$${name}` }),
    ...calls,
  }
}

export const codex = codexWith('script', {
  title: 'Codex',
  bash: (cmd) => ({ name: 'exec_command', input: { cmd } }),
  background: (cmd) => ({ name: 'exec_command', input: { cmd, yield_time_ms: 250 } }),
  create: (path, content) => codex.bash(`apply_patch <<'END'\n${patch(path, content)}\nEND`),
  failingEdit: (path) => codex.bash(`apply_patch <<'END'\n${failingPatch(path)}\nEND`),
  grill: (name, input) => ({ name, namespace: 'mcp__spotter', input }),
  delegate: (message) => ({ name: 'spawn_agent', namespace: 'multi_agent_v1', input: { message } }),
})

/** Codex's sandbox makes .git read-only, so git could neither push nor discard there. */
export function codexWithoutSandbox(user, task) {
  const exec = ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access']
  return user.start(process.execPath, [codex.program, ...exec, task]).ended
}

/** Starts Codex's terminal interface, and trusts the folder and the hooks when it asks. */
export async function openCodex(user) {
  const terminal = openTerminal(user, [process.execPath, codex.program, '--no-daemon'], '› ')
  await terminal.sees('Trust this folder?')
  await terminal.press('Enter')
  await terminal.sees('Hooks need review')
  await terminal.press('Down', 'Enter')
  await terminal.sees('Ask Codex')
  return terminal
}

const inCode = (tool, input) => ({ code: `text(await tools.${tool}(${JSON.stringify(input)}))` })

/** Most of Codex's models call tools from JavaScript. The name only selects that mode. */
export const codexCodeMode = codexWith('gpt-6.2-sol', {
  title: 'Codex in code mode',
  bash: (cmd) => inCode('exec_command', { cmd }),
  background: (cmd) => inCode('exec_command', { cmd, yield_time_ms: 250 }),
  create: (path, content) => inCode('apply_patch', patch(path, content)),
  failingEdit: (path) => inCode('apply_patch', failingPatch(path)),
  grill: codex.grill,
})

// What the agent and the user can call: the interview's tools, and /spotter.
import type { Greeting } from './engine.ts'
import { type Agent, type Context, isRoot } from './host.ts'
import type { Watches } from './watches.ts'

/** Longer than a look-up on GitHub or a review takes. */
const patienceMs = 130_000

const output = {
  schema: { type: 'object' },
  render: (_args: unknown, value: unknown) => [{ type: 'text', text: JSON.stringify(value, null, 2) }],
}

/** Registers the tools and their prompt section. Returns what withdraws them. */
export function registerTools(
  ctx: Context,
  watches: Watches,
  { tools, instructions }: Greeting,
  clarifying: () => boolean,
): () => void {
  const withdrawals = [
    ctx.systemPrompt.section({
      name: 'dsh-grill-first:protocol',
      order: 60,
      text: ({ agent }) => (clarifying() && agent && isRoot(agent) ? instructions : ''),
    }),
    ...tools.map((tool) =>
      ctx.tools.register({
        ...tool,
        output,
        execute: (args, { agent, signal }) =>
          run(watches, agent, 'runTool', { name: tool.name, arguments: args }, signal),
      }),
    ),
  ]
  return () => {
    for (const withdraw of withdrawals) withdraw()
  }
}

export function registerCommand(ctx: Context, watches: Watches): void {
  ctx.commands.register({
    name: 'spotter',
    description: "Show Spotter's status, findings or brief, or ask for a review",
    input: { hint: '[status|review|findings|dismiss ID|reopen ID|brief|on|off|help]' },
    handler: ({ agent, rawInput, signal }) =>
      run<{ kind: string; text: string }>(watches, agent, 'command', { line: rawInput }, signal).catch(
        (error: Error) => ({ kind: 'error', text: error.message }),
      ),
  })
}

async function run<T>(
  watches: Watches,
  caller: Agent | undefined,
  method: string,
  params: object,
  signal: AbortSignal,
) {
  const line = watches.of(caller)?.line
  if (!line) throw new Error('Spotter needs a session for this.')
  const { value, fault } = await line.call<T>(method, params, { caller, signal, patienceMs })
  if (!value) throw new Error(fault?.[line.lang] ?? 'Cancelled.')
  return value
}

// Serves the engine's model calls with the host's routes and keys.
import type { Block, Chunk, Llm } from './host.ts'

/** A tool result, in the shape of newer hosts. */
interface ToolMessage {
  id: string
  role: 'tool'
  toolCallId: string
  isError: boolean
  content: Block[]
  source: object
}

/** The options of `llm.stream`, as the engine built them, and how long the stream may be silent. */
export interface ModelRequest {
  silenceMs?: number
  messages: ({ role: 'user' | 'assistant' } | ToolMessage)[]
}

/** What is left of a stream without its deltas. */
interface ModelReply {
  blocks: Block[]
  usage?: object
  reason?: object
  replayState?: unknown
}

type Reshape = (message: ToolMessage) => object

/** Sends one request. A stream that stays silent for `silenceMs` fails as a TIMEOUT. */
export async function complete(
  llm: Llm,
  { silenceMs, ...request }: ModelRequest,
  reshape: Reshape,
  signal: AbortSignal,
): Promise<ModelReply> {
  const reply: ModelReply = { blocks: [] }
  const silence = new AbortController()
  const timer = silenceMs ? setTimeout(() => silence.abort(), silenceMs).unref() : undefined
  try {
    const messages = request.messages.map((message) => (message.role === 'tool' ? reshape(message) : message))
    for await (const chunk of llm.stream({ ...request, messages, signal: AbortSignal.any([signal, silence.signal]) })) {
      timer?.refresh()
      collect(reply, chunk)
    }
  } catch (error) {
    const { code = 'UNKNOWN', message } = error as NodeJS.ErrnoException
    reply.reason = { kind: 'error', failure: { code: String(code), message } }
  } finally {
    clearTimeout(timer)
  }
  if (silenceMs && silence.signal.aborted) {
    reply.reason = { kind: 'error', failure: { code: 'TIMEOUT', message: `no output for ${silenceMs / 1000} s` } }
  }
  return reply
}

function collect(reply: ModelReply, { type, block, usage, reason, replayState }: Chunk): void {
  if (type === 'block-end' && block) reply.blocks.push(block)
  else if (type === 'usage') reply.usage = usage
  else if (type === 'finish') Object.assign(reply, { reason, replayState })
}

/** Returns the function that gives a tool result the shape which this host expects. */
export async function toolResultShape(sessionFormat: number | undefined): Promise<Reshape> {
  try {
    const hostPackage = '@deepseek-ai/dsh-llm'
    const { createToolResultMessage } = await import(hostPackage)
    if (createToolResultMessage) {
      return ({ toolCallId, content, isError }) => createToolResultMessage({ callId: toolCallId, content, isError })
    }
  } catch {
    // A plugin that is linked, not installed, cannot import the host's packages.
  }
  if (sessionFormat) return (message) => message
  return ({ id, source, toolCallId, content, isError }) => ({
    id,
    source,
    role: 'user',
    content: [{ type: 'tool-result', toolCallId, content, isError }],
  })
}

/** Lists the active providers with their models. One that cannot list them may still serve them. */
export function catalog(llm: Llm): Promise<object[]> {
  const describe = async (provider: string, model: { id: string; name: string }) => {
    const info = await llm.resolveModelInfo(provider, model.id).catch(() => undefined)
    return { id: model.id, name: model.name, reasoning: info?.reasoning }
  }
  return Promise.all(
    llm.listProviders().map(async ({ id, name }) => {
      const models = await llm.listModels(id).catch(() => [])
      return { id, name, models: await Promise.all(models.map((model) => describe(id, model))) }
    }),
  )
}

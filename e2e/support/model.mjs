// A scripted model on loopback. It stands in for the provider, and speaks chat completions.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

/**
 * @typedef {object} Reply A plain string is short for `{ text }`.
 * @property {string} [text]
 * @property {string} [reasoning]
 * @property {{ name: string, args: object }[]} [calls]
 * @property {string} [finish] The finish reason, such as 'length'.
 * @property {object} [usage] As the provider reports it.
 * @property {number} [delay] Milliseconds before anything is sent.
 * @property {number} [status] Fails with this HTTP status, `text` as the message, and `headers`.
 * @property {boolean} [hang] Sends the headers and then nothing.
 * @property {number} [drip] Milliseconds between the characters of `text`.
 * @property {boolean} [drop] Cuts the connection before the reply is finished.
 */

const defaults = { agent: 'Done.', title: 'A task', reviewer: '{"notes":[]}', opinion: '{"verdict":"go"}' }

/**
 * Starts the model. `script` maps each kind of request (agent, title, reviewer,
 * opinion) to a reply, to a function of the request, or to a list of either,
 * used in turn. Where the script says nothing, the agent is done, the review is
 * clean and the second opinion is "go". `model.script` may be changed later.
 */
export async function startModel(script = {}) {
  const model = {
    script,
    requests: [],
    of: (kind) => model.requests.filter((request) => request.kind === kind),
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  const server = createServer(async (incoming, response) => {
    try {
      const request = describe(await json(incoming))
      Object.assign(request, { index: model.of(request.kind).length, headers: incoming.headers })
      model.requests.push(request)
      response.on('close', () => {
        request.closedAt = performance.now()
      })
      await answer(request, await replyTo(request, model.script), response)
    } catch (error) {
      console.error('scripted model:', error)
      response.destroy()
    }
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  model.url = `http://127.0.0.1:${server.address().port}`
  return model
}

/** What a script sees of a request: `text` is all of it, and `fresh` what came after the model last spoke. */
function describe(body) {
  const textOf = ({ content, tool_calls = [] }) =>
    [
      Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? ''),
      ...tool_calls.map((call) => `${call.function.name} ${call.function.arguments}`),
    ].join('\n')
  const { messages } = body
  const system = messages[0].role === 'system' ? textOf(messages[0]) : ''
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant' || role === 'system') + 1)
  return {
    kind: kindOf(system),
    advisor: /Your name is (.+)\.\s*$/.exec(system)?.[1],
    body,
    system,
    text: messages.map(textOf).join('\n'),
    fresh: fresh.map(textOf).join('\n'),
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    at: performance.now(),
  }
}

function kindOf(system) {
  if (system.startsWith('You are an independent reviewer')) return 'reviewer'
  if (system.startsWith('You decide whether')) return 'opinion'
  return system.startsWith('Create a concise title') ? 'title' : 'agent'
}

async function replyTo(request, script) {
  const entry = script[request.kind]
  const step = Array.isArray(entry) ? entry[request.index] : entry
  const reply = (typeof step === 'function' ? await step(request) : step) ?? defaults[request.kind]
  return typeof reply === 'string' ? { text: reply } : reply
}

let callCount = 0

async function answer(request, reply, response) {
  if (reply.delay) await sleep(reply.delay, undefined, { ref: false })
  const send = (status, headers, body) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  if (reply.status) return send(reply.status, reply.headers, { error: { message: reply.text ?? 'scripted failure' } })

  const message = {
    role: 'assistant',
    content: reply.text ?? '',
    reasoning_content: reply.reasoning,
    tool_calls: reply.calls?.map(({ name, args }, index) => ({
      index,
      id: `call_${++callCount}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    })),
  }
  const end = { index: 0, finish_reason: reply.finish ?? (reply.calls ? 'tool_calls' : 'stop') }
  const usage = reply.usage ?? {
    prompt_tokens: Math.ceil(request.text.length / 4),
    completion_tokens: Math.ceil(JSON.stringify(message).length / 4),
  }
  if (request.body.stream) return stream(response, reply, message, { choices: [{ ...end, delta: {} }], usage })
  if (reply.drop) response.destroy()
  else if (!reply.hang) send(200, {}, { choices: [{ ...end, message }], usage })
}

async function stream(response, reply, { role, content, reasoning_content, tool_calls }, last) {
  const write = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  const delta = (fields) => write({ choices: [{ index: 0, delta: fields }] })
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
  if (reply.hang) return
  delta({ role, reasoning_content })
  for (const piece of reply.drip ? content : [content]) {
    if (response.destroyed) return
    delta({ content: piece })
    if (reply.drip) await sleep(reply.drip)
  }
  if (reply.drop) return response.socket.end()
  if (tool_calls) delta({ tool_calls })
  write(last)
  response.end('data: [DONE]\n\n')
}

/** A reply that calls one tool. */
export const call = (name, args = {}) => ({ calls: [{ name, args }] })
export const bash = (command) => call('bash', { command, description: 'Run a command' })
export const write = (file_path, content) => call('write', { file_path, content })

/** A reviewer's reply. */
export const verdict = (...notes) => JSON.stringify({ notes })

/** One note of a verdict. It is dropped unless `quote` is in the transcript or the workspace. */
export const note = (severity, text, quote, path) => ({ severity, note: text, evidence: { path, quote } })

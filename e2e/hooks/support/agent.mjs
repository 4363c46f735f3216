// The model behind the agent: a script, served on loopback in the two wire
// formats that Claude Code (Messages) and Codex (Responses) speak.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/**
 * Serves `steps` in order, one for each request, and then says "Done.".
 * A step is `{text}`, `{name, input, namespace?}`, `{code}` for Codex's code
 * mode, `{status}` for an HTTP error, a list of such parts, or a function from
 * the request's text to one of these.
 */
export async function scriptedAgent(steps = []) {
  const agent = { steps: [...steps], requests: [], child: () => undefined }
  let calls = 0
  const server = createServer(async (request, response) => {
    const frames = request.url.startsWith('/v1/messages?') ? messageFrames : responseFrames
    if (request.method !== 'POST') return response.writeHead(404).end()
    const body = JSON.stringify(await json(request))
    const parts = [await nextStep(agent, body)].flat().map((part) => ({ id: `call_${++calls}`, ...part }))
    if (parts[0].status) return response.writeHead(parts[0].status).end('{}')
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const frame of frames(parts)) response.write(`event: ${frame.type}\ndata: ${JSON.stringify(frame)}\n\n`)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  agent.url = `http://127.0.0.1:${server.address().port}`
  agent.close = () => server.close().closeAllConnections()
  return agent
}

// Subagents and the hosts' side requests, such as for a title, take no step.
async function nextStep(agent, body) {
  const aside = await agent.child(body)
  if (aside) return aside
  if (!/exec_command|"name":"Bash"/.test(body) || body.includes('single-line task title')) return { text: 'Untitled' }
  agent.requests.push(body)
  const step = agent.steps.shift() ?? { text: 'Done.' }
  return typeof step === 'function' ? step(body) : step
}

function* messageFrames(parts) {
  const usage = { input_tokens: 1, output_tokens: 1 }
  const message = { id: `msg_${parts[0].id}`, type: 'message', role: 'assistant', model: 'script', content: [], usage }
  yield { type: 'message_start', message }
  for (const [index, { id, name, input, text }] of parts.entries()) {
    const block = name ? { type: 'tool_use', id, name, input: {} } : { type: 'text', text: '' }
    const delta = name
      ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
      : { type: 'text_delta', text }
    yield { type: 'content_block_start', index, content_block: block }
    yield { type: 'content_block_delta', index, delta }
    yield { type: 'content_block_stop', index }
  }
  yield { type: 'message_delta', delta: { stop_reason: parts.at(-1).name ? 'tool_use' : 'end_turn' }, usage }
  yield { type: 'message_stop' }
}

function* responseFrames(parts) {
  for (const part of parts) yield { type: 'response.output_item.done', item: responseItem(part) }
  yield { type: 'response.completed', response: { id: `resp_${parts[0].id}` } }
}

function responseItem({ id, name, namespace, input, text, code }) {
  if (code) return { type: 'custom_tool_call', call_id: id, name: 'exec', input: code }
  if (name) return { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) }
  return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }
}

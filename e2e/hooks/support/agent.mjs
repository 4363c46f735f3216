// The model behind the agent: a script, served on loopback in each format that a host speaks.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { answer } from './wire.mjs'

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
    if (request.method !== 'POST') return response.writeHead(404).end()
    const body = JSON.stringify(await json(request))
    const parts = [await nextStep(agent, body)].flat().map((part) => ({ id: `call_${++calls}`, ...part }))
    if (parts[0].status) return response.writeHead(parts[0].status).end('{}')
    answer(request.url, body, parts, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  agent.url = `http://127.0.0.1:${server.address().port}`
  agent.close = () => server.close().closeAllConnections()
  return agent
}

const offersShell = /exec_command|"name":"(Bash|bash|run_shell_command)"/

// Subagents and the hosts' side requests, such as for a title, take no step.
async function nextStep(agent, body) {
  const aside = await agent.child(body)
  if (aside) return aside
  if (!offersShell.test(body) || body.includes('single-line task title')) return { text: 'Untitled' }
  agent.requests.push(body)
  const step = agent.steps.shift() ?? { text: 'Done.' }
  return typeof step === 'function' ? step(body) : step
}

// Claude Code over stream JSON, as an application with a user in front of it
// runs it. Its terminal interface does not start without the vendor's servers.
import { createInterface } from 'node:readline'
import { until } from '../../support/index.mjs'
import { claude } from './hosts.mjs'

/** `card` answers an elicitation, and `permit` a request to use a tool, which `refusal` words a no to. */
export function startClient(user, { card, permit = () => true, refusal = 'No.', mode = 'manual' } = {}) {
  const flags = ['--input-format', 'stream-json', '--permission-prompt-tool', 'stdio', '--permission-mode', mode]
  const started = user.start(claude.program, [...claude.flags, ...flags], {
    stdin: 'pipe',
    env: { SPOTTER_ATTENDED: '1' },
  })
  const send = (message) => started.child.stdin.write(`${JSON.stringify(message)}\n`)
  const client = {
    turns: 0,
    cards: [],
    asked: [],
    output: () => started.output,
    write: (content) => send({ type: 'user', message: { role: 'user', content } }),
    cancel: () => send({ type: 'control_request', request_id: 'cancel', request: { subtype: 'interrupt' } }),
    async say(content) {
      const before = client.turns
      client.write(content)
      await until(() => client.turns > before)
    },
  }
  async function answer(request) {
    if (request.subtype === 'elicitation') return card(request, client.cards.push(request) - 1)
    client.asked.push(request)
    return permit(request) ? { behavior: 'allow', updatedInput: request.input } : { behavior: 'deny', message: refusal }
  }
  createInterface({ input: started.child.stdout }).on('line', async (line) => {
    const { type, request, request_id } = JSON.parse(line)
    if (type === 'result') client.turns++
    if (type !== 'control_request') return
    send({ type: 'control_response', response: { subtype: 'success', request_id, response: await answer(request) } })
  })
  return client
}

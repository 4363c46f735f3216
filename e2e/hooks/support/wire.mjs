// The scripted agent's reply, in the format of the API that was called.

/** Sends `parts`: Anthropic's Messages, OpenAI's Responses or Chat Completions, or Google's generateContent. */
export function answer(url, body, parts, response) {
  const whole = (value) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value))
  function stream(frames, last = '') {
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const frame of frames) {
      if (frame.type) response.write(`event: ${frame.type}\n`)
      response.write(`data: ${JSON.stringify(frame)}\n\n`)
    }
    response.end(last)
  }
  if (url.startsWith('/v1/messages?')) return stream(messageFrames(parts))
  if (url.includes(':streamGenerateContent')) return stream([generatedContent(parts)])
  if (url.includes(':generateContent')) return whole(generatedContent(parts))
  if (!url.endsWith('/chat/completions')) return stream(responseFrames(parts))
  if (JSON.parse(body).stream) return stream([chatCompletion(parts, 'delta')], 'data: [DONE]\n\n')
  return whole(chatCompletion(parts, 'message'))
}

function generatedContent(steps) {
  const parts = steps.map(({ name, input, text }) => (name ? { functionCall: { name, args: input } } : { text }))
  return { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }
}

function chatCompletion(parts, field) {
  const calls = parts
    .filter(({ name }) => name)
    .map(({ id, name, input }, index) => ({
      index,
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }))
  const message = { role: 'assistant', content: parts.map(({ text }) => text ?? '').join('') }
  if (calls.length) message.tool_calls = calls
  return {
    id: `chat_${parts[0].id}`,
    object: field === 'delta' ? 'chat.completion.chunk' : 'chat.completion',
    created: 1,
    model: 'script',
    choices: [{ index: 0, [field]: message, finish_reason: calls.length ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  }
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

// Prints a session as a conversation.
import { stripVTControlCharacters, styleText } from 'node:util'

const colours = { you: 'green', agent: 'blue', card: 'cyan', spotter: 'yellow' }

export function say(speaker, text) {
  const label = styleText(['bold', colours[speaker]], speaker.padStart(8))
  console.log(`${label}  ${wrap(stripVTControlCharacters(text).trim()).join(`\n${' '.repeat(10)}`)}`)
}

const wrap = (text) => text.split('\n').flatMap((line) => line.match(/\S.{0,87}(?=\s|$)|\S+/g) ?? [''])

export function showEvent({ type, data }) {
  if (type === 'user/message' && data.source.kind === 'dsh-spotter') say('spotter', textOf(data))
  if (type === 'assistant/message' && textOf(data.message)) say('agent', textOf(data.message))
  if (type === 'tool/call') say('agent', `→ ${data.name} ${subjectOf(data.arguments)}`)
  if (type === 'tool/result') {
    const output = textOf(data.message.content[0])
    if (output.startsWith('Error: Spotter')) say('spotter', output.slice('Error: '.length))
    else if (/\[exit code: \d+\]$/.test(output)) say('agent', '  (it failed)')
  }
}

const textOf = ({ content }) => content.map((block) => (block.type === 'text' ? block.text : '')).join('')

function subjectOf(json) {
  try {
    const { command, file_path = '', new_string } = JSON.parse(json)
    return command ?? (new_string ? `${file_path}: ${new_string.split('\n').at(-1).trim()}` : file_path)
  } catch {
    return '' // A real model can write broken arguments.
  }
}

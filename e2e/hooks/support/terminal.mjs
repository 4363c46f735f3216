// A host's terminal interface, with tmux as the user's hands.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { until } from '../../support/index.mjs'

/** Starts `command` in the project. `prompt` is what the host shows before typed text. */
export function openTerminal(user, command, prompt = '') {
  const tmux = (...args) =>
    execFileSync('tmux', ['-S', join(user.home, 'tmux'), ...args], {
      cwd: user.project,
      env: user.env,
      encoding: 'utf8',
    })
  const terminal = {
    screen: () => tmux('capture-pane', '-p', '-S', '-'),
    async sees(words) {
      const { screen } = terminal
      await until(() => screen().includes(words) || sleep(100)).catch(() =>
        assert.fail(`no "${words}" in\n${screen()}`),
      )
    },
    async press(...keys) {
      for (const key of keys) {
        await sleep(500) // Hosts take quicker keys for a paste.
        tmux('send-keys', key)
      }
    },
    async say(message) {
      await terminal.press(message)
      await terminal.sees(prompt + message)
      await terminal.press('Enter')
    },
    cancel: () => terminal.press('Escape'),
  }
  tmux('new-session', '-d', '-x', '140', '-y', '50', ...command)
  user.beforeClose = () => {
    user.write('../screen.txt', terminal.screen())
    tmux('kill-server')
  }
  return terminal
}

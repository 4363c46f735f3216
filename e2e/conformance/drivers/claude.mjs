import { startClient } from '../../hooks/support/claude-client.mjs'
import { claude } from '../../hooks/support/hosts.mjs'

export default {
  ...claude,
  open(user) {
    const { write, cancel, output } = startClient(user)
    return { say: write, cancel, screen: output }
  },
}

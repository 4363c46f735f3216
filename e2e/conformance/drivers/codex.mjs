import { codex, openCodex } from '../../hooks/support/hosts.mjs'

export default { ...codex, open: openCodex }

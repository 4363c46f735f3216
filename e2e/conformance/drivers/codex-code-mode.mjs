import { codexCodeMode, openCodex } from '../../hooks/support/hosts.mjs'

export default { ...codexCodeMode, open: openCodex }

import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Whether the engine left a session with its gate holding changes. It keeps a
 * mark for this in the session's folder, since it may not start again to be asked.
 */
export function wasHeld(home: string, sessionId: string): boolean {
  const folder = createHash('sha256').update(sessionId).digest('hex').slice(0, 20)
  return existsSync(join(home, 'sessions', folder, 'held'))
}

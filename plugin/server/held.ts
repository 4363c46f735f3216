import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Session } from './host.ts'

/**
 * Whether the engine left a session with its gate holding changes. It keeps a mark for this in the session's
 * folder, since it may not start again to be asked. A fork that it has not seen goes by its parent's mark.
 */
export function wasHeld(home: string, { id, header }: Session): boolean {
  const folderOf = (id: string) => join(home, 'sessions', createHash('sha256').update(id).digest('hex').slice(0, 20))
  const known = existsSync(folderOf(id)) ? id : (header.parentSession ?? id)
  return existsSync(join(folderOf(known), 'held'))
}

// The `dsh-grill-first` row: the settings for the interview and the gate.
import type { Context } from './host.ts'
import { mountSettings } from './mount.ts'

export const name = 'dsh-grill-first'
export { inject } from './mount.ts'

export function apply(ctx: Context, config: unknown): Promise<void> {
  return mountSettings(ctx, 'clarify', config)
}

// The `advisors` row: the settings for checks and reviews.
import type { Context } from './host.ts'
import { mountSettings } from './mount.ts'

export const name = 'advisors'
export { inject } from './mount.ts'

export function apply(ctx: Context, config: unknown): Promise<void> {
  return mountSettings(ctx, 'advisors', config)
}

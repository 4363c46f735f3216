// The `dsh-spotter` row, through which the host finds the web client.
import type { Context } from './host.ts'
import { mount } from './mount.ts'
import { serveWeb } from './web.ts'

export const name = 'dsh-spotter'
export { inject } from './mount.ts'

export function apply(ctx: Context): Promise<void> {
  return mount(ctx, () => serveWeb(ctx))
}

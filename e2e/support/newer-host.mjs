// Gives the pinned dsh the behaviour that the source and guides of newer ones describe. No newer dsh is run.
import { renameSync } from 'node:fs'
import { join } from 'node:path'

/** Hands each of Spotter's rows a context that throws when `root` is read. Newer hosts keep the root under a symbol. */
export function imitateContext(world, { rootUnderSymbol }) {
  for (const row of ['index', 'advisors', 'grill']) {
    const path = join(world.package, 'lib', `${row}.js`)
    renameSync(path, join(world.package, 'lib', `real-${row}.js`))
    world.write(
      path,
      `import * as row from './real-${row}.js'
      export const { name, inject } = row
      function get(ctx, key) {
        if (key === 'root') throw new Error('cannot get property "root" without inject')
        if (key === Symbol.for('cordis.root') && ${rootUnderSymbol}) return ctx.root
        return typeof ctx[key] === 'function' ? ctx[key].bind(ctx) : ctx[key]
      }
      export const apply = (ctx, config) => row.apply(new Proxy(ctx, { get }), config)`,
    )
  }
}

/** Rows for a profile's patch, which put newer-host-plugin.mjs in the place of the pinned host's own tools. */
export const newerHost = [
  { id: 'tool-bash', disabled: true },
  { id: 'plan-mode', disabled: true },
  { insert: [{ id: 'newer-host', name: new URL('newer-host-plugin.mjs', import.meta.url).href }] },
]

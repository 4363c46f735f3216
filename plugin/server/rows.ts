// What the user's patch files say about the two rows that carry settings.
import type { Context, LoaderEntry, Patch } from './host.ts'

export interface Row {
  disabled: boolean
  config?: unknown
}

const replaced = {
  advisors: { id: 'advisors', oldName: 'dsh-advisors', name: 'dsh-spotter/advisors' },
  clarify: { id: 'dsh-grill-first', oldName: 'dsh-grill-first', name: 'dsh-spotter/grill' },
}

export type Section = keyof typeof replaced

/** A reload disposes a row and applies it again. The gate must not be off in between. */
const reloadMs = 1000

export class Rows {
  readonly #applied = new Map<Section, { config: unknown; until: number }>()
  #include: LoaderEntry | undefined

  /** Records a row's config until the returned function is called. */
  apply(section: Section, config: unknown): () => void {
    const row = { config, until: Number.POSITIVE_INFINITY }
    this.#applied.set(section, row)
    return () => {
      row.until = performance.now() + reloadMs
    }
  }

  read(ctx: Context): Record<Section, Row> {
    return { advisors: this.#read(ctx, 'advisors'), clarify: this.#read(ctx, 'clarify') }
  }

  #read(ctx: Context, section: Section): Row {
    const applied = this.#applied.get(section)
    if (!applied || applied.until < performance.now()) return { disabled: true }
    const row = { disabled: false, config: applied.config }
    try {
      this.#include ??= [...(ctx.get('loader')?.entries() ?? [])].find((entry) => entry.options.id === 'include')
      return this.#include ? { ...row, ...overrides(this.#include, section) } : row
    } catch {
      return row // The patches are the loader's own business, and a newer host may keep them elsewhere.
    }
  }
}

// The host silently skips an override that names the replaced package, as their READMEs told users to write.
function overrides(include: LoaderEntry, section: Section): Partial<Row> {
  const { id, name, oldName } = replaced[section]
  const patches = (include.options.config?.patches ?? []).filter(
    (patch) => patch.id === id && (!patch.name || patch.name === name || patch.name === oldName),
  )
  const last = (key: keyof Patch) => patches.findLast((patch) => key in patch)
  const config = last('config')
  return {
    disabled: Boolean(evaluate(include, last('disabled')?.disabled)),
    ...(config?.name === oldName && { config: evaluate(include, config.config) }),
  }
}

/** Resolves the `!!js` expressions in a value, as the loader does for the overrides that it accepts. */
function evaluate(entry: LoaderEntry, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item) => evaluate(entry, item))
  if ('__jsExpr' in value) return entry.evaluate(String(value.__jsExpr))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, evaluate(entry, item)]))
}

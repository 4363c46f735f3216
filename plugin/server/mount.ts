// Lets any number of rows, in any order, share one running plugin. It hangs
// from the root context, so that reloading a row leaves no gap in the gate.
import type { Context } from './host.ts'
import { Rows, type Section } from './rows.ts'
import { Spotter } from './spotter.ts'
import { recordStart } from './starts.ts'
import { notStarted, type Phrase, print } from './text.ts'

export const inject = ['agents', 'llm', 'systemPrompt', 'tools']

/** How long the plugin outlives its last row, which may only be reloading. */
const lingerMs = 1000

const rows = new Rows()
let fiber: ReturnType<Context['plugin']> | undefined
let spotter: Spotter | undefined
let failure: Phrase | undefined
let users = 0
let linger: NodeJS.Timeout | undefined

/** The running plugin. There is none after a failed start, or while a service that it needs is restarting. */
export function running(): Spotter | undefined {
  return spotter
}

/** Why the plugin could not start, if it could not. */
export function startFailure(): Phrase | undefined {
  return failure
}

/** Applies a row that carries one section of the settings. */
export function mountSettings(ctx: Context, section: Section, config: unknown): Promise<void> {
  return mount(ctx, () => ctx.effect(() => rows.apply(section, config)))
}

/** Does a row's own work, and keeps the plugin running for as long as the row does. It never rejects: the host would not boot. */
export async function mount(ctx: Context, applyRow: () => void): Promise<void> {
  try {
    applyRow()
    ctx.effect(() => {
      users++
      clearTimeout(linger)
      return () => {
        if (--users === 0) linger = setTimeout(() => unmount(ctx), lingerMs).unref()
      }
    })
    fiber ??= rootOf(ctx).plugin({ name: 'spotter', inject, apply })
    await fiber
    await spotter?.refresh()
  } catch (error) {
    failed(ctx, error)
  }
}

// Newer hosts keep the root under a symbol, and throw when the old name is read.
function rootOf(ctx: Context): Context {
  return Reflect.get(ctx, Symbol.for('cordis.root')) ?? ctx.root
}

// The host applies this again whenever a service that it needs has restarted, with no row waiting for the outcome.
function apply(ctx: Context): void {
  try {
    const started = new Spotter(ctx, rows)
    spotter = started
    failure = undefined
    ctx.effect(() => () => {
      if (spotter === started) spotter = undefined
    })
  } catch (error) {
    failed(ctx, error)
    throw error // The host then removes what was registered.
  }
}

// The host's logger prints nothing in some profiles.
function failed(ctx: Context, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error)
  const phrase = notStarted(cause)
  if (failure?.en === phrase.en) return // Every row meets the same failure.
  failure = phrase
  print(phrase.en)
  recordStart(ctx, cause)
}

function unmount(ctx: Context): void {
  const last = fiber
  fiber = undefined
  last?.dispose().catch((error) => ctx.logger.warn(error))
}

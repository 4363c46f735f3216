// Lets any number of rows, in any order, share one running plugin. It hangs
// from the root context, so that reloading a row leaves no gap in the gate.
import type { Context } from './host.ts'
import { Rows, type Section } from './rows.ts'
import { Spotter } from './spotter.ts'

export const inject = ['agents', 'llm', 'systemPrompt', 'tools']

/** How long the plugin outlives its last row, which may only be reloading. */
const lingerMs = 1000

const rows = new Rows()
let fiber: ReturnType<Context['plugin']> | undefined
let spotter: Spotter | undefined
let users = 0
let linger: NodeJS.Timeout | undefined

/** The running plugin. There is none while a service that it needs is restarting. */
export function running(): Spotter | undefined {
  return spotter
}

/** Applies a row that carries one section of the settings. */
export function mountSettings(ctx: Context, section: Section, config: unknown): Promise<void> {
  ctx.effect(() => rows.apply(section, config))
  return mount(ctx)
}

/** Keeps the plugin running for as long as this row does. It never rejects: the host would not boot. */
export async function mount(ctx: Context): Promise<void> {
  const log = (error: unknown) => ctx.logger.warn(error)
  try {
    ctx.effect(() => {
      users++
      clearTimeout(linger)
      return () => {
        if (--users === 0) linger = setTimeout(() => unmount().catch(log), lingerMs).unref()
      }
    })
    fiber ??= ctx.root.plugin({ name: 'spotter', inject, apply })
    await fiber
    await spotter?.refresh()
  } catch (error) {
    log(error) // Each session tells its user when its own first call fails.
  }
}

function apply(ctx: Context): void {
  const started = new Spotter(ctx, rows)
  spotter = started
  ctx.effect(() => () => {
    if (spotter === started) spotter = undefined
  })
}

async function unmount(): Promise<void> {
  const last = fiber
  fiber = undefined
  await last?.dispose()
}

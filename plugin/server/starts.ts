// Notes how the plugin's start went, for `spotter doctor`. The engine cannot: it may be what failed.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { spotterHome, userEnvironment } from './environment.ts'
import type { Context } from './host.ts'

/** Replaces the profile's record of its last good start or, given a cause, of its last failed one. */
export function recordStart(ctx: Context, cause?: string): void {
  try {
    const profile = ctx.get('profileContext')?.name ?? basename(fileURLToPath(ctx.baseUrl))
    const folder = join(spotterHome(userEnvironment(ctx)), 'dsh-starts')
    const path = join(folder, `${profile}.${cause === undefined ? 'good' : 'failed'}.json`)
    const temporary = `${path}.${process.pid}.tmp`
    const record = { time: new Date(), host: hostVersion(ctx), cause }
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(temporary, JSON.stringify(record), { mode: 0o600 })
    renameSync(temporary, path)
  } catch (error) {
    ctx.logger.warn(error) // The engine tells the user of a home that cannot be written.
  }
}

function hostVersion(ctx: Context): string | undefined {
  try {
    return createRequire(ctx.baseUrl)('@deepseek-ai/dsh/package.json').version
  } catch {
    return undefined // A program that embeds dsh has no launcher.
  }
}

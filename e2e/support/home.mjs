// dsh homes that have the packed plugin installed.
import { execFile } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { digest } from '../../scripts/lib/ensure.mjs'
import { tarball, toolPath, tools } from '../../scripts/lib/project.mjs'

/** The pinned dsh's entry script. `make dsh` installs it. */
export const dshScript = join(tools, 'dsh', 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')

export { tarball }

/** An environment for dsh that leads to `home`, and to none of the user's own settings or keys. */
export function environment(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DSH|DEEPSEEK|SPOTTER|NODE_TEST)_/.test(name))
  return {
    ...Object.fromEntries(inherited),
    PATH: toolPath,
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    NODE_COMPILE_CACHE: join(tools, 'compile-cache'), // Most of a short test is the host's start.
  }
}

/** Runs `dsh plugin --profile PROFILE ...args`. */
export function dshPlugin(home, profile, ...args) {
  return promisify(execFile)(process.execPath, [dshScript, 'plugin', '--profile', profile, ...args], {
    env: { ...environment(home), npm_config_store_dir: join(tools, 'pnpm') },
  })
}

/** Gives `home` a profile with the tarball installed. The install runs once per tarball, and is then copied. */
export async function installInto(home, profile) {
  const cache = join(tools, 'profiles')
  const template = join(cache, `${profile}-${digest([tarball])}`)
  if (!existsSync(template)) {
    mkdirSync(cache, { recursive: true })
    removeOld(cache)
    const scratch = mkdtempSync(join(cache, 'new-'))
    await dshPlugin(scratch, profile, 'add', tarball)
    try {
      renameSync(join(scratch, 'profiles', profile), template)
    } catch (error) {
      if (!existsSync(template)) throw error // Otherwise another test process was quicker.
    }
    rmSync(scratch, { recursive: true })
  }
  cpSync(template, join(home, 'profiles', profile), { recursive: true, verbatimSymlinks: true })
}

function removeOld(cache) {
  const hourAgo = Date.now() - 3_600_000
  for (const path of readdirSync(cache).map((name) => join(cache, name))) {
    if (statSync(path, { throwIfNoEntry: false })?.mtimeMs < hourAgo) rmSync(path, { recursive: true, force: true })
  }
}

// Where things are in the checkout, and how scripts run other programs.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))
export const tools = join(root, '.tools')

/** The root package.json, which holds the only version number. */
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

/** The package under test. `make package` writes the default one. */
export const tarball = resolve(
  process.env.SPOTTER_TARBALL ?? join(root, 'dist', `${manifest.name}-${manifest.version}.tgz`),
)

/** A PATH on which the checkout's own Node and npm tools come first. */
export const toolPath = [join(tools, 'node', 'bin'), join(root, 'node_modules', '.bin'), process.env.PATH].join(
  delimiter,
)

/** Runs a program to its end and returns what it printed. Its errors go to ours. */
export function run(command, args, { cwd = root, env } = {}) {
  return execFileSync(command, args, {
    cwd,
    env: { ...process.env, PATH: toolPath, ...env },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    shell: process.platform === 'win32' && command.endsWith('npm'), // There they are batch files.
  })
}

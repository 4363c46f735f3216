import { accessSync, chmodSync, constants } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { Environment } from './environment.ts'

/** Set by the build: a release keeps each platform's engine in a package of its own. */
declare const SPOTTER_SPLIT: boolean

/** Returns the path of the engine, ready to run. */
export function findBinary(environment: Environment): string {
  const path = environment.SPOTTER_BINARY || packagedBinary()
  try {
    accessSync(path, constants.X_OK)
  } catch {
    chmodSync(path, 0o755) // Some package managers drop the bit. If the file is missing, this throws and says so.
  }
  return path
}

function packagedBinary(): string {
  const file = process.platform === 'win32' ? 'bin/spotter.exe' : 'bin/spotter'
  if (!SPOTTER_SPLIT) return fileURLToPath(new URL(`../${file}`, import.meta.url))
  return createRequire(import.meta.url).resolve(`dsh-spotter-${process.platform}-${process.arch}/${file}`)
}

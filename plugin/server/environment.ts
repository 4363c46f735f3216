// dsh copies the launch folder's `.env` into `process.env`, so a cloned project could choose Spotter's engine,
// its home or where a token goes. Nothing else that runs in dsh may read `process.env`.
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import type { Context } from './host.ts'

export type Environment = Record<string, string | undefined>

/** Returns the variables that the user set: those that dsh was started with, and those of its home's `.env`. */
export function userEnvironment(ctx: Context): Environment {
  const layers = ctx.get('launchEnvironment')
  if (!layers) return withoutFile('.env')
  const environment = { ...process.env }
  for (const name of Object.keys(environment)) {
    if (layers.getFrom(name, ['project-env'])) environment[name] = layers.getFrom(name, ['process', 'user-env'])?.value
  }
  return environment
}

/** Returns the names of Spotter's own variables that only the project sets. */
export function ignoredVariables(environment: Environment): string[] {
  return Object.keys(process.env).filter((name) => /^SPOTTER_\w+$/.test(name) && environment[name] === undefined)
}

/** Returns the folder that the engine's store.FindHome gives. */
export function spotterHome({ SPOTTER_HOME, DSH_HOME }: Environment): string {
  return SPOTTER_HOME || join(DSH_HOME || join(homedir(), '.dsh'), 'spotter')
}

// A program that embeds dsh may load the file and keep no record of where a variable came from.
function withoutFile(path: string): Environment {
  const project = parseEnv(readIfFile(path))
  return Object.fromEntries(Object.entries(process.env).filter(([name, value]) => project[name] !== value))
}

function readIfFile(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return '' // The host could not load it either.
  }
}

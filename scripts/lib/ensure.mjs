// Set-up steps that run once, even when several processes want them at the same time.
import { createHash } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { tools } from './project.mjs'

/**
 * Runs `install`, unless it has already filled `folder` from these same input
 * files. `name` is the step's, for the lock and the progress line.
 */
export async function ensure(name, folder, inputs, install) {
  const stamp = join(folder, '.installed')
  const wanted = digest(inputs)
  const done = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted
  if (done()) return
  const unlock = await lock(name)
  try {
    if (done()) return
    console.error(`Setting up ${name}…`)
    rmSync(stamp, { force: true })
    await install()
    writeFileSync(stamp, wanted)
  } finally {
    unlock()
  }
}

/** A short hash of the files' contents. */
export function digest(files) {
  const hash = createHash('sha256')
  for (const file of files) hash.update(readFileSync(file))
  return hash.digest('hex').slice(0, 16)
}

async function lock(name) {
  mkdirSync(tools, { recursive: true })
  const path = join(tools, `${name}.lock`)
  const claim = `${path}.${process.pid}`
  writeFileSync(claim, String(process.pid)) // Linked into place, so a lock is never seen without its holder.
  for (;;) {
    try {
      linkSync(claim, path)
      rmSync(claim)
      return () => rmSync(path, { force: true })
    } catch (error) {
      if (error.code !== 'EEXIST') throw error
    }
    if (abandoned(path)) rmSync(path, { force: true })
    await sleep(100)
  }
}

function abandoned(path) {
  try {
    process.kill(Number(readFileSync(path, 'utf8')), 0) // Signal 0 only asks whether the process exists.
    return false
  } catch (error) {
    return error.code === 'ESRCH'
  }
}

// What end-to-end tests, benchmarks and the demo share. Only the model is scripted:
// dsh, the packed plugin, the engine and the files are real.
import { setTimeout as sleep } from 'node:timers/promises'

export { dshPlugin, dshScript, tarball } from './home.mjs'
export { bash, call, note, startModel, verdict, write } from './model.mjs'
export { createWorld } from './world.mjs'

/** Resolves to the first truthy result of `condition`, or fails after `timeout` milliseconds. */
export async function until(condition, timeout = 60_000) {
  const deadline = Date.now() + timeout
  for (;;) {
    const result = await condition()
    if (result) return result
    if (Date.now() > deadline) throw new Error(`still waiting for: ${condition}`)
    await sleep(25)
  }
}

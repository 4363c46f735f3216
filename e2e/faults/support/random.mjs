import { createHash } from 'node:crypto'

/** Set SEED to try other points. The scheduler adds chance of its own, so a seed does not repeat a run exactly. */
const seed = process.env.SEED ?? '1'

/** Returns a source of numbers from 0 to 1, which depend on the seed and on `name` alone. */
export function randomFor(name) {
  let count = 0
  return () => createHash('sha256').update(`${seed}/${name}/${count++}`).digest().readUInt32BE() / 2 ** 32
}

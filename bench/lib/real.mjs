// Real sessions, prompts and commands, from the folder that SPOTTER_REAL_DATA names.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fromLines } from './cli.mjs'

export const realData = process.env.SPOTTER_REAL_DATA
export const noRealData = { measured: 'skipped: SPOTTER_REAL_DATA is not set' }

export const realRows = (name) => fromLines(readFileSync(join(realData, name), 'utf8'))

/** A third of the repositories, chosen by name, on which no rule was tuned. */
export const heldBack = ({ source }) => createHash('sha256').update(source).digest()[0] % 3 === 0

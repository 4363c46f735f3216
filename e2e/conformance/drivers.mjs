// The hosts in which the suite runs: one for each file in drivers/.
import { readdirSync } from 'node:fs'

/**
 * @typedef {object} Driver
 * @property {string} name As in `spotter install NAME`.
 * @property {string} title
 * @property {string} program A file that is there if the host is installed.
 * @property {(user: object) => void} [prepare] Points the host at `user.agent.url`, and at a config in `user.home`.
 * @property {Function} [createUser] In place of the one in ../hooks/support/user.mjs.
 * @property {(user: object, task: string) => Promise<unknown>} run Runs one task, with nobody present.
 * @property {(user: object, message: string) => Promise<unknown>} resume Continues that session in a new process.
 * @property {(user: object) => Promise<Chat>} open Starts the host with a user present.
 * @property {(user: object) => string[]} transcripts The files that `spotter review` reads.
 * @property {(command: string) => object} bash A step of the scripted agent, as are the next two.
 * @property {(path: string, content: string) => object} create
 * @property {(tool: string, input: object) => object} grill Calls one of Spotter's own tools.
 * @property {Record<string, string>} [cannot] Why a behaviour, named by its key, fails here. `doctor` says the same.
 *
 * @typedef {object} Chat
 * @property {(message: string) => unknown} say Sends a message, and does not wait for the answer.
 * @property {() => unknown} cancel
 * @property {() => string} screen All that the user has been shown.
 */

const folder = new URL('drivers/', import.meta.url)
const files = readdirSync(folder).sort()

/** @type {Driver[]} */
export const drivers = await Promise.all(files.map(async (file) => (await import(new URL(file, folder))).default))

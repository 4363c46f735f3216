import type { Rpc } from './host.ts'
import type { Phrase } from './settings.gen.ts'
import type { Endpoints } from './wire.gen.ts'
import { words } from './words.ts'

const channel = '/dsh-spotter'
const patienceMs = 30_000

/** A call never rejects: it gives a value, or why there is none. */
export type Result<T> = { value: T; fault?: undefined } | { value?: undefined; fault: Phrase }

export type Api = <Name extends keyof Endpoints>(
  endpoint: Name,
  input: Endpoints[Name]['input'],
) => Promise<Result<Endpoints[Name]['output']>>

export function connect(rpc: Rpc): Api {
  let pageKey: string | undefined

  async function call(endpoint: string, input: object): Promise<Result<never> & { needsKey?: boolean }> {
    const reply = await rpc.call(channel, endpoint, { ...input, pageKey }, AbortSignal.timeout(patienceMs))
    return reply.ok ? (reply.value as Result<never>) : { fault: words.unreachable(reply.error.message) }
  }

  return async (endpoint, input) => {
    try {
      const result = await call(endpoint, input)
      if (!result.needsKey) return result
      // A host with no login wants a key, and a new one after each restart.
      const response = await fetch(`${channel}-key`, { method: 'POST', signal: AbortSignal.timeout(patienceMs) })
      pageKey = await response.text()
      return await call(endpoint, input)
    } catch (error) {
      return { fault: words.unreachable((error as Error).message) }
    }
  }
}

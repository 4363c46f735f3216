// Passes the web page's calls to the engine, with what only the host knows.
import type { Context, Peer } from './host.ts'
import { running } from './mount.ts'
import type { Phrase } from './text.ts'

const channel = '/dsh-spotter'

const notOwner: Phrase = {
  en: "Only dsh's owner can use Spotter's pages.",
  zh: '只有 dsh 的所有者可以使用 Spotter 的页面。',
}
const noAnswer = (cause: string): Phrase => ({
  en: `The engine is not answering (${cause}).`,
  zh: `引擎没有响应（${cause}）。`,
})

/** Opens the page's channel, in a profile that has a web server. */
export function serveWeb(ctx: Context): void {
  ctx.inject(['connection', 'webServer'], (web) => {
    // Newer hosts look for the web server on the caller's own context.
    const { rpc } = web.extend({ webServer: web.get('webServer') }).connection
    // The host's list of error codes is closed, so a fault travels as a value.
    rpc.handle(
      channel,
      async (endpoint, input, _signal, peer) => ({ ok: true, value: await answer(ctx, endpoint, input, peer) }),
      { authority: 'loopback' },
    )
  })
}

async function answer(ctx: Context, endpoint: string, input: unknown, peer?: Peer) {
  if (peer && peer.principal?.kind !== 'owner') return { fault: notOwner }
  try {
    const spotter = running()
    if (!spotter) return { fault: noAnswer('the plugin is restarting') }
    const { sessionId } = Object(input)
    const watch = typeof sessionId === 'string' ? spotter.watch(ctx.agents.get(sessionId)) : undefined
    const workspaces = ctx.get('workspaceRegistry')?.list() ?? []
    const host = {
      workspaces: workspaces.map(({ id, title, path }) => ({ id, title, path })),
      session: watch?.facts.info(),
      failures: watch?.line.failures,
    }
    const { value, fault } = await spotter.request(`web.${endpoint}`, { input: input ?? {}, host })
    return value === undefined ? { fault } : { value }
  } catch (error) {
    return { fault: noAnswer((error as Error).message) }
  }
}

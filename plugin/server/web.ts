// Passes the web page's calls to the engine, with what only the host knows.
import type { Context, Peer } from './host.ts'
import { running, startFailure } from './mount.ts'
import { isPageKey, servePageKey } from './page-key.ts'
import type { Phrase } from './text.ts'

const channel = '/dsh-spotter'

const notOwner: Phrase = {
  en: "Only dsh's owner can use Spotter's pages.",
  zh: '只有 dsh 的所有者可以使用 Spotter 的页面。',
}
const notThePage: Phrase = {
  en: "Only Spotter's pages in dsh's web app can call this.",
  zh: '只有 dsh 网页应用中的 Spotter 页面可以调用此接口。',
}
const noAnswer = (cause: string): Phrase => ({
  en: `The engine is not answering (${cause}).`,
  zh: `引擎没有响应（${cause}）。`,
})

/** Opens the page's channel, in a profile that has a web server. */
export function serveWeb(ctx: Context): void {
  ctx.inject(['connection', 'webServer'], (web) => {
    web.effect(() => web.webServer.register({ kind: 'exact', path: `${channel}-key`, handler: servePageKey }))
    // Newer hosts look for the web server on the caller's own context.
    const { rpc } = web.extend({ webServer: web.get('webServer') }).connection
    // The host's list of error codes is closed, so a fault travels as a value.
    rpc.handle(
      channel,
      async (endpoint, payload, _signal, peer) => ({ ok: true, value: await answer(ctx, endpoint, payload, peer) }),
      { authority: 'loopback' },
    )
  })
}

async function answer(ctx: Context, endpoint: string, payload: unknown, peer?: Peer) {
  const { pageKey, ...input } = Object(payload)
  if (peer?.principal && peer.principal.kind !== 'owner') return { fault: notOwner }
  if (!peer && !isPageKey(pageKey)) return { fault: notThePage, needsKey: true } // A peer has passed the host's login.
  try {
    const spotter = running()
    if (!spotter) return { fault: startFailure() ?? noAnswer('the plugin is restarting') }
    const { sessionId } = input
    const watch = typeof sessionId === 'string' ? spotter.watches.byId(sessionId) : undefined
    const workspaces = ctx.get('workspaceRegistry')?.list() ?? []
    const host = {
      workspaces: workspaces.map(({ id, title, path }) => ({ id, title, path })),
      session: watch?.facts.info(),
      failures: watch?.line.failures,
    }
    const { value, fault } = await spotter.request(`web.${endpoint}`, { input, host })
    return value === undefined ? { fault } : { value }
  } catch (error) {
    return { fault: noAnswer((error as Error).message) }
  }
}

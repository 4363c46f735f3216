// Tells Spotter's page from other local callers, on a host that has no login and so names none.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'

/** Lives only in this process's memory and in its pages: in no file, variable or log. */
const key = randomBytes(32).toString('hex')

/**
 * Gives the key to a page of dsh's own origin. The browser sets these headers, and no
 * page can. A program can, so this stops every caller but one that poses as a browser.
 */
export function servePageKey({ method, headers }: IncomingMessage, response: ServerResponse): void {
  const sameOrigin =
    headers['sec-fetch-site'] === 'same-origin' && URL.parse(headers.origin ?? '')?.host === headers.host
  if (method === 'POST' && sameOrigin) response.writeHead(200, { 'content-type': 'text/plain' }).end(key)
  else response.writeHead(403).end()
}

export function isPageKey(offered: unknown): boolean {
  const bytes = Buffer.from(typeof offered === 'string' ? offered : '')
  return bytes.length === key.length && timingSafeEqual(bytes, Buffer.from(key))
}

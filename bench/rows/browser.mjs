// The web pages in a browser, with thousands of entries.
import { noBrowser } from '../../e2e/web/app.mjs'
import { duration, table } from '../lib/format.mjs'
import { measureWeb } from '../web.mjs'

export async function browser() {
  if (noBrowser) return { report: `Not measured: ${noBrowser}.` }
  const rows = (await measureWeb()).map(({ view, action, ms }) => [view, action, duration(ms)])
  return { report: table(['View', 'Action', 'From input to frame'], rows) }
}

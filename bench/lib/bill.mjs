// The input that a provider would bill for the requests that the scripted model got, in characters.
import { count } from './format.mjs'
import { sum } from './sample.mjs'

export const cachedPrice = 1 / 30

/** A request as a provider's cache sees it: system text, tool schemas, messages. */
const flatten = ({ system, body, text }) =>
  system + (body.tools ? JSON.stringify(body.tools) : '') + text.slice(system.length)

function commonPrefix(a, b = '') {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** Second opinions count too, since they go to the same provider. What matches `omitted` is not billed. */
export function bill(model, omitted = /$^/g) {
  const sent = (role) => model.of(role).map((request) => flatten(request).replace(omitted, ''))
  const [reviews, opinions] = [sent('reviewer'), sent('opinion')]
  const total = sum([...reviews, ...opinions].map(({ length }) => length))
  const cached = sum([reviews, opinions].flatMap((list) => list.map((text, i) => commonPrefix(text, list[i - 1]))))
  return {
    cached,
    uncached: total - cached,
    billed: total - cached + cached * cachedPrice,
    requests: reviews.length + opinions.length,
    parts: `${reviews.length} reviews and ${opinions.length} second opinions, ${count(total - cached)} characters uncached and ${count(cached)} cached`,
  }
}

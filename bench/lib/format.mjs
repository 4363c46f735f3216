// How figures are written.

export const count = (n) => Math.round(n).toLocaleString('en-US')
export const percent = (share) => `${Number((100 * share).toFixed(1))}%`
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`
export const duration = (ms) => (ms < 1000 ? `${Number(ms.toPrecision(3))} ms` : `${(ms / 1000).toFixed(2)} s`)

/** A Markdown table that is also aligned for a terminal. */
export function table(head, rows) {
  const widths = head.map((_, i) => Math.max(...[head, ...rows].map((row) => row[i].length)))
  const line = (row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')
}

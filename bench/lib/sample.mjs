// Taking and summing up samples.

export const range = (n) => Array.from({ length: n }, (_, i) => i)
export const sum = (values) => values.reduce((a, b) => a + b, 0)
export const share = (items, test) => items.filter(test).length / items.length

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** Resolves to the milliseconds that `work` takes. */
export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs the functions in turn, `rounds` times over, and resolves to the median of what each gave. */
export async function alternate(rounds, samplers) {
  const samples = samplers.map(() => [])
  for (const _ of range(rounds)) {
    for (const [i, sample] of samplers.entries()) samples[i].push(await sample())
  }
  return samples.map(median)
}

// Runs every Fuzz function in turn, each for FUZZTIME. Go saves an input that
// fails under the package's testdata/fuzz, where `go test` runs it from then on.
import { run } from './lib/project.mjs'

const time = process.env.FUZZTIME || '5s'
const targets = run('go', ['test', '-json', '-list', '^Fuzz', './...'])
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ Output }) => Output?.startsWith('Fuzz'))

for (const { Package, Output } of targets) {
  const name = Output.trim()
  try {
    // By default, shrinking one new input may take a minute, which is all of a short run.
    const report = run('go', [
      'test',
      '-run=^$',
      `-fuzz=^${name}$`,
      `-fuzztime=${time}`,
      '-fuzzminimizetime=100x',
      Package,
    ])
    const inputs = Number([...report.matchAll(/execs: (\d+)/g)].at(-1)?.[1] ?? 0)
    console.log(`${inputs ? 'ok  ' : 'IDLE'}  ${Package} ${name}: ${inputs} inputs`)
  } catch (error) {
    console.log(`FAIL  ${Package} ${name}\n${error.stdout}`)
    process.exitCode = 1
  }
}

// Holds the direction of imports: a package under internal/ imports only those
// above it in the table of docs/architecture.md, and its own subpackages.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './lib/project.mjs'

const page = 'docs/architecture.md'
const section = readFileSync(join(root, page), 'utf8')
  .split(/^## /m)
  .find((part) => part.startsWith('Packages'))
const order = [...section.matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name)

const layerOf = (path) => /^spotter\/internal\/([^/]+)/.exec(path)?.[1]
const packages = run('go', ['list', '-e', '-f', '{{.ImportPath}} {{join .Imports " "}}', './internal/...'])
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '))
const layers = new Set(packages.map(([path]) => layerOf(path)))

const faults = [
  ...[...layers].filter((name) => !order.includes(name)).map((name) => `internal/${name} is missing from the table`),
  ...order.filter((name) => !layers.has(name)).map((name) => `the table names ${name}, which is no package`),
  ...packages.flatMap(([path, ...imports]) =>
    imports
      .filter(
        (imported) => order.includes(layerOf(path)) && order.indexOf(layerOf(imported)) > order.indexOf(layerOf(path)),
      )
      .map((imported) => `${path} imports ${imported}, which is below it in the table`),
  ),
]
for (const fault of faults) console.error(`${page}: ${fault}`)
process.exitCode = faults.length > 0 ? 1 : 0

// Collects the licence texts of the code that goes into a package.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './project.mjs'

/** The licences of Go itself and of every module that `target` links. */
export function goLicences(target, env) {
  const format = '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}'
  const lines = run('go', ['list', '-deps', '-f', format, target], { env }).split('\n').filter(Boolean)
  const modules = [...new Set(lines)].sort().map((line) => section(...line.split('\t')))
  return [goRuntime(), ...modules].join('')
}

// Distributions move Go's own licence file about. The Go project's modules carry the same text.
function goRuntime() {
  return section('The Go standard library', run('go', ['list', '-m', '-f', '{{.Dir}}', 'golang.org/x/text']).trim())
}

/** The licences of the npm packages among a bundle's input files. */
export function npmLicences(inputs) {
  const names = inputs.flatMap((file) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [])
  return [...new Set(names)]
    .sort()
    .map((name) => section(name, join(root, 'node_modules', name)))
    .join('')
}

function section(title, folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name) && !entry.name.endsWith('.go'),
  )
  if (files.length === 0) throw new Error(`${title} has no licence file in ${folder}`)
  const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim())
  return `${'='.repeat(78)}\n${title}\n\n${texts.join('\n\n')}\n\n`
}

// Builds the parts of the npm package into a folder, and packs that folder.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'
import { goLicences, npmLicences } from './licences.mjs'
import { manual } from './manual.mjs'
import { manifest, root, run } from './project.mjs'

const goNames = { win32: 'windows', x64: 'amd64' }

/** Compiles the engine for a platform named as Node names it, and returns the licences of what it links. */
export function buildEngine(folder, { platform, arch } = process) {
  const env = { CGO_ENABLED: '0', GOOS: goNames[platform] ?? platform, GOARCH: goNames[arch] ?? arch }
  const output = join(folder, 'bin', platform === 'win32' ? 'spotter.exe' : 'spotter')
  const ldflags = `-s -w -X spotter/internal/cli.version=${manifest.version}`
  run('go', ['build', '-trimpath', '-buildvcs=false', '-ldflags', ldflags, '-o', output, './cmd/spotter'], { env })
  return goLicences('./cmd/spotter', env)
}

/**
 * Bundles the plugin, and returns the licences of what it includes. With
 * `split`, it looks for the engine in a package of its own for each platform.
 */
export async function buildPlugin(folder, { split = false } = {}) {
  const common = { absWorkingDir: root, bundle: true, metafile: true, target: 'es2023', logLevel: 'warning' }
  const node = {
    ...common,
    platform: 'node',
    format: 'esm',
    define: { SPOTTER_VERSION: JSON.stringify(manifest.version), SPOTTER_SPLIT: String(split) },
  }
  rmSync(join(folder, 'lib'), { recursive: true, force: true })
  const builds = [
    {
      ...node,
      entryPoints: ['index', 'advisors', 'grill'].map((row) => `plugin/server/${row}.ts`),
      outdir: join(folder, 'lib'),
      splitting: true, // The rows must share one copy of the module that owns the engine.
      external: ['@deepseek-ai/*'],
    },
  ]
  if (split || process.platform === 'win32') {
    builds.push({ ...node, entryPoints: ['plugin/server/launcher.ts'], outfile: join(folder, 'bin', 'spotter') })
  }
  if (manifest.dsh.client) builds.push({ ...common, ...client, outfile: join(folder, 'lib', 'client.js') })
  writeHostPlugins(folder)
  const results = await Promise.all(builds.map(build))
  return npmLicences(results.flatMap((result) => Object.keys(result.metafile.inputs)))
}

// dsh loads a web client as one CommonJS module inside a call of its loader, and supplies React.
const client = {
  entryPoints: ['plugin/client/index.tsx'],
  format: 'cjs',
  jsx: 'automatic',
  loader: { '.css': 'text' },
  external: ['react', 'react/jsx-runtime'],
  banner: { js: `window.__ModuleLoader__.load({id:"${manifest.name}",factory(require){const module={exports:{}};` },
  footer: { js: 'return module.exports}})' },
}

/** Builds all that the package needs on this platform. */
export async function buildAll(folder) {
  writeLicences(folder, buildEngine(folder) + (await buildPlugin(folder)))
}

export function writeLicences(folder, text) {
  writeFileSync(join(folder, 'THIRD_PARTY_LICENSES'), text)
}

/** The root manifest as users get it: with no script, so that nothing runs at install. */
export function publishedManifest() {
  const { scripts: _scripts, devDependencies: _devDependencies, ...published } = manifest
  return published
}

/** Makes the folder a plugin of Claude Code and of Copilot CLI, and a marketplace that lists it for both. */
function writeHostPlugins(folder) {
  const { version, description, license } = manifest
  const author = { name: 'Spotter' }
  const plugin = (host) => {
    const parts = JSON.parse(readFileSync(join(root, 'plugin', host, 'parts.json'), 'utf8'))
    return { name: 'spotter', version, description, license, author, ...parts }
  }
  const files = {
    '.claude-plugin/plugin.json': plugin('claude'),
    '.plugin/plugin.json': plugin('copilot'), // Copilot looks here first.
    '.claude-plugin/marketplace.json': {
      name: 'spotter',
      description,
      owner: author,
      plugins: [{ name: 'spotter', description, source: './' }],
    },
  }
  for (const [path, value] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), `${JSON.stringify(value, null, 2)}\n`)
  }
}

/** Lets `fill` write a package's built files, and returns the path of its tarball in `destination`. */
export async function pack(destination, packageJson, fill) {
  mkdirSync(destination, { recursive: true })
  const stage = mkdtempSync(join(destination, '.stage-'))
  try {
    await fill(stage)
    writeFileSync(join(stage, 'package.json'), `${JSON.stringify(packageJson, null, 2)}\n`)
    const copied = [
      'LICENSE',
      ...(packageJson.dsh ? [...manual, packageJson.dsh.bundle.patch, 'plugin/claude/spotter.md'] : []),
    ]
    for (const file of copied) cpSync(join(root, file), join(stage, file), { recursive: true })
    run('npm', ['pack', '--loglevel=error'], { cwd: stage }) // pnpm would drop the binary's executable bit.
    const name = `${packageJson.name}-${packageJson.version}.tgz`
    renameSync(join(stage, name), join(destination, name))
    return join(destination, name)
  } finally {
    rmSync(stage, { recursive: true, force: true })
  }
}

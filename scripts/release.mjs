// Packs the npm packages of a release: node scripts/release.mjs [FOLDER], by default into dist/release/.
// The entry package holds the plugin, and depends on one package per platform for the engine.
import { join, resolve } from 'node:path'
import { buildEngine, buildPlugin, pack, publishedManifest, writeLicences } from './lib/build.mjs'
import { manifest, root } from './lib/project.mjs'

const destination = resolve(process.argv[2] ?? join(root, 'dist', 'release'))
const { version, license } = manifest
const optionalDependencies = {}

for (const platform of ['linux', 'darwin', 'win32']) {
  for (const arch of ['x64', 'arm64']) {
    const name = `${manifest.name}-${platform}-${arch}`
    const description = `The Spotter engine for ${platform} on ${arch}`
    const packageJson = { name, version, description, license, os: [platform], cpu: [arch], preferUnplugged: true }
    const fill = (folder) => writeLicences(folder, buildEngine(folder, { platform, arch }))
    console.log(await pack(destination, packageJson, fill))
    optionalDependencies[name] = version
  }
}

const fill = async (folder) => writeLicences(folder, await buildPlugin(folder, { split: true }))
console.log(await pack(destination, { ...publishedManifest(), optionalDependencies }, fill))

// Packs Spotter for this platform: node scripts/package.mjs [FOLDER], by default into dist/.
import { join, resolve } from 'node:path'
import { buildAll, pack, publishedManifest } from './lib/build.mjs'
import { root } from './lib/project.mjs'

const destination = resolve(process.argv[2] ?? join(root, 'dist'))
const packageJson = { ...publishedManifest(), os: [process.platform], cpu: [process.arch] }
console.log(await pack(destination, packageJson, buildAll))

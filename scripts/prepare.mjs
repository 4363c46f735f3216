// Builds the package in place. Package managers run this when they install it from a git URL.
import { buildAll } from './lib/build.mjs'
import { root } from './lib/project.mjs'

await buildAll(root)

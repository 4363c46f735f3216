// Holds that every link of the manual leads to a file, and to a heading if it names one.
import { brokenLinks } from './lib/manual.mjs'
import { root } from './lib/project.mjs'

const faults = brokenLinks(root)
for (const fault of faults) console.error(fault)
process.exitCode = faults.length > 0 ? 1 : 0

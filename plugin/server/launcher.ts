#!/usr/bin/env node
// The `spotter` command of packages in which it cannot be the engine itself.
import { spawnSync } from 'node:child_process'
import { findBinary } from './binary.ts'

const { status, signal, error } = spawnSync(findBinary(process.env), process.argv.slice(2), { stdio: 'inherit' })
if (error) throw error
if (signal) process.kill(process.pid, signal)
process.exitCode = status ?? 2

// Timing short processes, and the Nodes on which their baselines run.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'
import { root } from '../../scripts/lib/project.mjs'

/** Returns a function that runs a command, and gives its output and its wall and CPU milliseconds. */
export function stopwatch(world, env) {
  const launcher = join(world.folder, 'stopwatch')
  execFileSync('go', ['build', '-o', launcher, './bench/stopwatch'], { cwd: root })
  return (command, args, input) => {
    const options = { cwd: world.workspace, env, input, encoding: 'utf8' }
    const { status, stdout, stderr } = spawnSync(launcher, [command, ...args], options)
    assert.equal(status, 0, stderr)
    const [wall, cpu] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
    return { stdout, wall, cpu }
  }
}

/** Node's own variables, such as one that loads certificates, would only slow a baseline. */
export const withoutNodeVariables = (env) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('NODE_')))

/** This Node, and each other version on the PATH. */
export function installedNodes(env) {
  const onPath = env.PATH.split(delimiter).map((folder) => join(folder, basename(process.execPath)))
  const versionOf = (path) => execFileSync(path, ['-p', 'process.versions.node'], { env, encoding: 'utf8' }).trim()
  const byVersion = new Map([process.execPath, ...onPath.filter(existsSync)].map((path) => [versionOf(path), path]))
  return [...byVersion].map(([version, path]) => ({ version, path }))
}

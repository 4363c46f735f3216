// The hosts run where loopback is the only network, and where nothing that they
// start can outlive the test.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tools } from '../../../scripts/lib/project.mjs'

const unshare = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc']
const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"'
const isolate = (command, options) => spawnSync('unshare', [...unshare, 'sh', '-c', script, 'sh', ...command], options)

/** Skips a test that this machine cannot run, and says so. In CI that is a failure. */
export function cannotRun(t, why) {
  assert.notEqual(process.env.CI, 'true', why)
  console.error(`NOT RUN: ${t.name}: ${why}`)
  t.skip(why)
}

/** Runs the test file again inside namespaces of its own, where `define` declares its tests. */
export function isolated({ filename }, define) {
  if (process.env.SPOTTER_E2E_ISOLATED) return define()
  test(`${filename.split(/[\\/]/).at(-1)}, with no network`, (t) => {
    if (process.platform !== 'linux' || isolate(['true']).status !== 0) {
      return cannotRun(t, 'the real hosts need Linux, with `unshare` and `ip` and user namespaces allowed')
    }
    if (!existsSync(join(tools, 'hosts', '.installed'))) return cannotRun(t, '`make hook-hosts` has not installed them')
    const { NODE_TEST_CONTEXT: _, ...env } = process.env // With it, the inner run would report in a binary form.
    const only = process.env.ONLY ? [`--test-name-pattern=${process.env.ONLY}`] : []
    const inner = isolate(
      [process.execPath, '--test-reporter=spec', '--test-force-exit', '--test-timeout=300000', ...only, filename],
      {
        env: { ...env, SPOTTER_E2E_ISOLATED: '1' },
        stdio: ['ignore', 'inherit', 'inherit'],
      },
    )
    assert.equal(inner.status, 0, 'a test failed; its report is above')
  })
}

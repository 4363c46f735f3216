// Installs the named tools inside the checkout: node, modules, hosts, engine, dsh, gh.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ensure } from './lib/ensure.mjs'
import { root, run, tarball, tools } from './lib/project.mjs'

const hasMicromamba = () => !spawnSync('micromamba', ['--version']).error

function fromCondaForge(spec, folder) {
  rmSync(folder, { recursive: true, force: true })
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', spec], {
    env: { MAMBA_ROOT_PREFIX: join(tools, 'mamba') },
  })
}

const steps = {
  async node() {
    const [major, minor] = process.versions.node.split('.').map(Number)
    if (major >= 24 || (major === 22 && minor >= 19)) return
    const folder = join(tools, 'node')
    await ensure('node', folder, [], () => {
      if (!hasMicromamba()) {
        throw new Error(
          `dsh needs Node 22.19 or 24, and this is ${process.version}. ` +
            'Install a newer Node, or install micromamba and this script will fetch one into .tools/.',
        )
      }
      fromCondaForge('nodejs=24', folder)
    })
  },

  modules: () =>
    ensure('modules', join(root, 'node_modules'), [join(root, 'package-lock.json')], () =>
      run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']),
    ),

  // The hosts other than dsh. Their tests run on Linux alone. Without a host they are skipped and say so, or fail if CI is set.
  async hosts() {
    if (process.platform !== 'linux') return
    const manifest = join(root, 'e2e', 'hooks', 'package.json')
    const folder = join(tools, 'hosts')
    await ensure('hosts', folder, [manifest], () => {
      cpSync(manifest, join(folder, 'package.json'))
      run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: folder })
    }).catch((error) => console.error(`The hosts could not be installed: ${error.message}`))
  },

  // The engine that those hosts run is the one in the package.
  engine() {
    const folder = join(tools, 'hosts')
    mkdirSync(folder, { recursive: true })
    run('tar', ['-xzf', tarball, '-C', folder, '--strip-components=2', 'package/bin/spotter'])
  },

  // GitHub's CLI. Without it, its tests are skipped and say so, or fail if CI is set.
  async gh() {
    if (process.platform !== 'linux' || !hasMicromamba()) return
    const folder = join(tools, 'gh')
    await ensure('gh', folder, [], () => fromCondaForge('gh', folder)).catch((error) =>
      console.error(`gh could not be installed: ${error.message}`),
    )
  },

  // npm's resolver does not finish on dsh's dependencies, so pnpm installs them.
  dsh() {
    const source = join(root, 'scripts', 'dsh')
    const folder = join(tools, 'dsh')
    return ensure('dsh', folder, [join(source, 'pnpm-lock.yaml')], () => {
      cpSync(source, folder, { recursive: true })
      run('pnpm', ['install', '--frozen-lockfile', '--store-dir', join(tools, 'pnpm')], {
        cwd: folder,
        env: { CI: 'true' }, // It must never wait for an answer.
      })
    })
  },
}

try {
  for (const name of process.argv.slice(2)) await steps[name]()
} catch (error) {
  console.error(error.stdout ?? '', error.message)
  process.exit(1)
}

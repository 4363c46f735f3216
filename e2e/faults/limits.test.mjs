// Input past a limit gets a clear refusal from the binary, under caps on memory and processor time.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { rmSync, truncateSync } from 'node:fs'
import { resolve } from 'node:path'
import { after, test } from 'node:test'
import { zstdCompressSync } from 'node:zlib'
import { createWorld } from '../support/index.mjs'

const MB = 1 << 20
const cpuSeconds = 30

/** A file of this many bytes that takes no room on the disk. */
const sparse = (size) => ({ size })
const nested = (depth) => '['.repeat(depth)
const json = JSON.stringify
const settings = '../dsh/spotter/settings.json'
const memory = '../dsh/grill-first/global.json'
const command = (text) => ({ args: 'gate --jsonl <in', files: { in: json({ id: '1', command: text }) } })
const archive = (block, times) => Buffer.concat(Array(times).fill(zstdCompressSync(block)))
const aliases = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join('\n')
const many = (count, entry) => Array.from({ length: count }, (_, i) => entry(i))

// `memory` is the cap in MB, where the limit itself is above the usual cap. `code` is 2 unless given.
const cases = {
  'a large settings file': {
    args: 'config set maxRounds 2',
    files: { [settings]: sparse(4096 * MB) },
    says: /settings.json is larger than the limit/,
  },
  'a deep settings file': {
    args: 'config set maxRounds 2',
    files: { [settings]: nested(MB) },
    says: /settings.json .*nested too deeply/,
  },
  'a long setting': {
    args: `config set instructions ${'x'.repeat(20_001)}`,
    says: /instructions.*at most 20000 characters/,
  },
  'a long list in a setting': {
    args: `config set changeTools '${json(many(201, String))}'`,
    says: /changeTools.*at most 200 items/,
  },
  'a large memory file': {
    args: 'prefs add x',
    files: { [memory]: sparse(4096 * MB) },
    says: /global.json is larger than the limit/,
  },
  'a deep memory file': {
    args: 'prefs add x',
    files: { [memory]: `{"a":${nested(30 * MB)}` },
    says: /global.json.*nested too deeply/,
  },
  'a long list in a memory file': {
    args: 'prefs add x',
    files: { [memory]: `{"preferences":[${'1,'.repeat(15 * MB)}1]}` },
    says: /global.json.*at most 100000 entries/,
    memory: 512,
  },
  'a long preference': { args: `prefs add ${'x'.repeat(2001)}`, says: /2000/ },
  'many tags': { args: `prefs add x ${many(51, (i) => `--tag t${i}`).join(' ')}`, says: /at most 50 tags/ },
  'a large roster': {
    args: 'roster',
    files: { 'WATCHDOG.yml': sparse(4096 * MB) },
    says: /WATCHDOG.yml is larger than the limit/,
    code: 0,
  },
  'a deep roster': {
    args: 'roster',
    files: { 'WATCHDOG.yml': `advisors: ${nested(250_000)}` },
    says: /WATCHDOG.yml.*nested too deeply/,
    code: 0,
  },
  'a roster that expands': {
    args: 'roster',
    files: { 'WATCHDOG.yml': `a0: &a0 x\n${aliases}\nadvisors: *a40` },
    says: /WATCHDOG.yml.*too many parts/,
    code: 0,
  },
  'a long roster': {
    args: 'roster',
    files: { 'WATCHDOG.yml': `advisors:\n${'- A\n'.repeat(201)}` },
    says: /first 200 entries/,
    code: 0,
  },
  'large guidance': {
    args: 'roster',
    files: { 'ADVISORS.md': sparse(4096 * MB) },
    says: /ADVISORS.md is larger than the limit/,
    code: 0,
  },
  'many imports': {
    args: 'roster',
    files: { 'ADVISORS.md': '@a.md '.repeat(40_000), 'a.md': 'x' },
    says: /limit is 50 imports/,
    code: 0,
  },
  'a long command': { ...command(`echo ${'a'.repeat(10 * MB)}`), says: /"change".*longer than the limit/, code: 0 },
  'a deep command': { ...command(`ls ${'$('.repeat(120_000)}`), says: /"change".*too deeply/, code: 0 },
  'a command of many parts': { ...command(`ls${' a'.repeat(120_000)}`), says: /"change".*too many parts/, code: 0 },
  'a long line of --jsonl': {
    args: 'judge --jsonl <in',
    files: { in: sparse(4096 * MB) },
    says: /line 1: .*limit of 64 MB/,
    memory: 512,
  },
  'a large hook payload': {
    args: 'hook claude <in',
    files: { in: sparse(4096 * MB) },
    says: /larger than the limit/,
    code: 0,
    memory: 512,
  },
  'a deep line of a session': {
    args: 'review --no-model in',
    files: { in: `{"a":${nested(10 * MB)}` },
    says: /in, line 1: .*depth/,
  },
  'a long line of a session': {
    args: 'review --no-model in',
    files: { in: sparse(4096 * MB) },
    says: /in, line 1: .*limit of 256 MB/,
    memory: 1024,
  },
  'a large piped session': {
    args: 'review --no-model - <in',
    files: { in: sparse(4096 * MB) },
    says: /stdin, line 1: .*limit of 256 MB/,
    memory: 2048,
  },
  'a saved session with a line that expands': {
    args: 'review --no-model in',
    files: { in: archive(Buffer.alloc(MB), 4096) },
    says: /in, line 1: .*limit of 64 MB/,
    memory: 1024,
  },
  'a saved session that expands': {
    args: 'review --no-model in',
    files: { in: archive(`${' '.repeat(MB)}\n`, 4096) },
    says: /in holds more than the limit of 2047 MB/,
  },
  'a diff of many files': {
    args: 'review --no-model --diff',
    files: Object.fromEntries(many(5001, (i) => [`f${i}`, 'x'])),
    says: /limit of 5000 files/,
  },
  'a diff of much text': {
    args: 'review --no-model --diff',
    files: Object.fromEntries(many(70, (i) => [`f${i}`, 'line\n'.repeat(400_000)])),
    says: /limit of .* 128 MB/,
    memory: 512,
  },
}

const world = await createWorld()
after(() => world.close())
execFileSync('git', ['init', '--quiet'], { cwd: world.workspace })

function runCapped(args, memoryMB) {
  // The cap is on data, not on address space, of which Go reserves far more than it uses.
  const script = `ulimit -d ${memoryMB * 1024} && ulimit -t ${cpuSeconds} && exec "$0" ${args}`
  return world.start('sh', ['-c', script, world.binary]).ended
}

const skip = process.platform !== 'linux' && 'only Linux applies the cap on memory'

for (const [input, { args, files = {}, says, code = 2, memory = 256 }] of Object.entries(cases)) {
  test(`${input} is refused within ${memory} MB`, { skip }, async (t) => {
    for (const [path, content] of Object.entries(files)) {
      world.write(path, content.size ? '' : content)
      if (content.size) truncateSync(resolve(world.workspace, path), content.size)
    }
    t.after(() => {
      for (const path of Object.keys(files)) rmSync(resolve(world.workspace, path))
    })
    const result = await runCapped(args, memory)
    const output = result.stdout + result.stderr
    assert.ok(output.length < 30_000, `${output.length} characters of output: ${output.slice(0, 500)}`)
    assert.match(output, says)
    assert.equal(result.code, code, output)
  })
}

test('the cap on memory is real', { skip }, async () => {
  world.write('in', Buffer.alloc(200 * MB))
  assert.match((await runCapped('review --no-model - <in', 128)).stderr, /out of memory|cannot allocate/)
})

// A stand-in for GitHub's REST interface, which the real gh reaches through its
// http_unix_socket setting. So every request comes here, whatever host it is for.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { tools } from '../../scripts/lib/project.mjs'

export const gh = join(tools, 'gh', 'bin', 'gh')
export const noGh = !existsSync(gh) && 'gh is not in .tools; `make gh` fetches it with micromamba'
export const token = 'made-up-github-login'
export const leaked = `ghp_${'a1B2c3'.repeat(6)}`

const log = [
  '\ufeff2026-01-05T10:00:00.1000000Z ##[group]Run npm ci',
  '2026-01-05T10:00:01.1000000Z added 12 packages',
  '2026-01-05T10:00:02.1000000Z ##[group]Run npm test',
  `2026-01-05T10:00:03.1000000Z using ${leaked}`,
  '2026-01-05T10:00:04.1000000Z \x1b[31mexpected 5, got -1\x1b[0m',
  '2026-01-05T10:00:04.2000000Z ##[error]Process completed with exit code 1.',
  '2026-01-05T10:00:04.9000000Z Post job cleanup.',
].join('\r\n')

/**
 * Gives a user a gh that is logged in to github.com, and a repository whose remote has that
 * address but whose pushes go to a folder. `jobs` maps a commit or branch to `[name, conclusion]`
 * pairs, with "*" for any other; a job with no conclusion is running.
 */
export async function connectGitHub(t, user, project, { jobs, statuses = [], remote = 'git@github.com:ann/shop.git' }) {
  const home = user.env.HOME
  const github = { jobs, statuses, requests: [], refuse: () => undefined }
  const server = createServer((request, response) => {
    github.requests.push({ url: request.url, at: Date.now(), method: request.method, ...request.headers })
    const { status = 200, headers, body = '' } = github.refuse() ?? answer(github, request)
    const type = typeof body === 'string' ? 'text/plain' : 'application/json; charset=utf-8'
    response.writeHead(status, { 'content-type': type, 'x-ratelimit-remaining': '4000', ...headers })
    response.end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  const socket = join(home, 'github.sock')
  await once(server.listen(socket), 'listening')
  t.after(() => server.close().closeAllConnections())

  for (const name of Object.keys(user.env)) if (/^(GH|GITHUB|XDG)_/.test(name)) delete user.env[name]
  user.env.PATH = `${dirname(gh)}:${user.env.PATH}`
  user.write(join(home, '.config/gh/config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`)
  user.write(join(home, '.config/gh/hosts.yml'), `github.com:\n  user: ann\n  oauth_token: ${token}\n`)
  user.write(join(home, '.gitconfig'), '[user]\nname = Ann\nemail = ann@example.com\n')
  github.git = (...args) => execFileSync('git', args, { cwd: project, env: user.env, encoding: 'utf8' }).trim()
  const bare = join(home, 'remote.git')
  github.git('init', '--quiet', '--bare', bare)
  github.git('init', '--quiet')
  github.git('checkout', '--quiet', '-b', 'fix/total')
  github.git('remote', 'add', 'origin', remote)
  github.git('config', `url.${bare}.pushInsteadOf`, remote)
  return github
}

function answer(github, request) {
  const url = new URL(request.url, `https://${request.headers.host}`)
  if (url.host === 'logs.example') return { body: log }
  const path = url.pathname.replace(/^(\/api\/v3)?\/repos\/ann\/shop/, '')
  const [, encoded, what] = path.match(/^\/commits\/([^/]+)\/(.+)/) ?? []
  const ref = url.searchParams.get('head_sha') ?? decodeURIComponent(encoded)
  const jobs = (github.jobs[ref] ?? github.jobs['*']).map(checkRun)
  const ownStatuses = ref === 'main' ? [] : github.statuses
  if (path === '') return { body: { full_name: 'ann/shop', default_branch: 'main', fork: false } }
  if (what === 'pulls') return { body: [] }
  if (what === 'status') return page(url, 'statuses', ownStatuses, { sha: ref })
  if (what === 'check-runs') return page(url, 'check_runs', jobs)
  if (path === '/actions/runs') return page(url, 'workflow_runs', jobs.length > 0 ? [workflowRun(jobs)] : [])
  if (path.endsWith('/logs')) return { status: 302, headers: { location: 'https://logs.example/job.txt' } }
  if (path.startsWith('/actions/jobs/')) {
    return { body: { steps: [{ name: 'Run tests', conclusion: 'failure', completed_at: '2026-01-05T10:00:04Z' }] } }
  }
  return { status: 404, body: { message: 'Not Found' } }
}

const checkRun = ([name, conclusion = null], i) => ({
  id: 1000 + i,
  name,
  status: conclusion ? 'completed' : 'in_progress',
  conclusion,
  completed_at: conclusion && new Date().toISOString(),
  check_suite: { id: 7 },
  app: { slug: 'github-actions' },
  output: { title: null, summary: null },
})

function workflowRun(jobs) {
  const has = (wanted) => jobs.some(({ conclusion }) => conclusion === wanted)
  const conclusion = has(null) ? null : (['failure', 'cancelled', 'success'].find(has) ?? 'skipped')
  const status = conclusion ? 'completed' : 'in_progress'
  return { id: 1, name: 'CI', workflow_id: 3, check_suite_id: 7, event: 'push', status, conclusion }
}

function page(url, field, items, more) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100)
  const number = Number(url.searchParams.get('page') ?? 1)
  url.searchParams.set('page', number + 1)
  return {
    headers: number * size < items.length ? { link: `<${url}>; rel="next"` } : {},
    body: { total_count: items.length, [field]: items.slice((number - 1) * size, number * size), ...more },
  }
}

// A user who has no API key, only logins. They are made up: they show which
// credential a program sends, not that its maker accepts it.
import { once } from 'node:events'
import { mkdirSync, symlinkSync } from 'node:fs'
import { createServer, request as forward } from 'node:http'
import { join } from 'node:path'
import { claude, codex } from './hosts.mjs'

export const token = { claude: 'made-up-claude-login', codex: 'made-up-codex-login' }

/**
 * Logs the user in to both programs, and puts them on the PATH. Agent and
 * reviewer then reach the same scripted model. Returns the headers of its requests.
 */
export async function logIn(t, user) {
  const { url, headers } = await recordHeaders(t, user.agent.url)
  const bin = join(user.home, 'bin')
  mkdirSync(bin)
  for (const host of [claude, codex]) symlinkSync(host.program, join(bin, host.name))
  claude.prepare(user)
  const codexHome = join(user.home, 'codex')
  Object.assign(user.env, { PATH: `${bin}:${user.env.PATH}`, ANTHROPIC_BASE_URL: url, CODEX_HOME: codexHome })
  for (const name of Object.keys(user.env)) if (name.endsWith('_KEY')) delete user.env[name]

  const claudeAiOauth = { accessToken: token.claude, expiresAt: Date.now() + 1e9, scopes: ['user:inference'] }
  user.write(join(user.env.CLAUDE_CONFIG_DIR, '.credentials.json'), JSON.stringify({ claudeAiOauth }))
  const claims = { 'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'a' } }
  const id_token = [{ alg: 'none' }, claims, {}].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
  const tokens = { id_token: id_token.join('.'), access_token: token.codex, refresh_token: 'r', account_id: 'a' }
  user.write(join(codexHome, 'auth.json'), JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date() }))
  user.write(
    join(codexHome, 'config.toml'),
    `model = "script"
model_provider = "script"
chatgpt_base_url = "${url}"
check_for_update_on_startup = false
analytics = { enabled = false }
otel = { exporter = "none", metrics_exporter = "none" }
model_providers.script = { name = "script", base_url = "${url}/v1", requires_openai_auth = true, wire_api = "responses" }
`,
  )
  return headers
}

async function recordHeaders(t, target) {
  const headers = []
  const server = createServer((request, response) => {
    if (!/^\/v1\/(messages|responses)/.test(request.url)) return response.writeHead(404).end()
    headers.push(request.headers)
    const onward = forward(target + request.url, { method: request.method, headers: request.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    request.pipe(onward.on('error', () => response.destroy()))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, headers }
}

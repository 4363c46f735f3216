// On a dsh with no login, Spotter's channel answers its pages and not other local callers.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { chip, chipIs, inBrowser, startApp } from './app.mjs'

test('a call that does not come from the page changes nothing', inBrowser, async (t) => {
  const app = await startApp(t)
  const { page, world } = app
  async function call(method, payload) {
    const response = await fetch(new URL(`/dsh-spotter/${method}`, app.url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
    })
    return (await response.json()).result.value
  }
  const { sessionId, pageKey } = (await page.waitForRequest('**/dsh-spotter/poll')).postDataJSON().payload
  const save = { section: 'clarify', edit: { set: { gateMode: 'off' } } }
  const saved = () => world.exists(join(world.home, 'spotter', 'settings.json'))

  for (const offered of [undefined, '', 'f'.repeat(pageKey.length), [pageKey]]) {
    for (const [method, payload] of Object.entries({
      save,
      switch: { sessionId, on: false },
      dismiss: { sessionId, id: 'F1' },
      mutate: { workspaceId: '', mutations: [] },
      memory: { workspaceId: '' },
    })) {
      assert.match((await call(method, { ...payload, pageKey: offered })).fault.en, /Only Spotter's pages/, method)
    }
  }
  assert.equal(saved(), false)
  for (const method of ['GET', 'POST']) {
    assert.equal((await fetch(new URL('/dsh-spotter-key', app.url), { method })).status, 403)
  }

  await call('save', { ...save, pageKey })
  assert.equal(saved(), true, 'the same call works with the key')

  await app.restart()
  assert.equal((await call('save', { ...save, pageKey })).needsKey, true, 'a key ends with its host')
  await chipIs(page, true)
  await chip(page).getByRole('button', { name: 'Spotter' }).click()
  await chipIs(page, false)
})

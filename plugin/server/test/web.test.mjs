import assert from 'node:assert/strict'
import { test } from 'node:test'
import { serveWeb } from '../web.ts'

// The pinned host names no caller, so a stand-in for a newer one registers the handler here.
function handler() {
  let registered
  const rpc = {
    handle(_channel, handle) {
      registered = handle
    },
  }
  const ctx = {
    inject: (_services, apply) => apply(ctx),
    get() {},
    effect() {},
    extend: () => ({ connection: { rpc } }),
  }
  serveWeb(ctx)
  return registered
}

test("only the host's owner gets as far as the engine", async () => {
  const fault = async (peer) => (await handler()('settings', {}, undefined, peer)).value.fault.en
  assert.match(await fault({ principal: { kind: 'guest' } }), /Only dsh's owner/)
  assert.match(await fault(undefined), /Only Spotter's pages/)
  for (const peer of [{ principal: { kind: 'owner' } }, {}]) assert.match(await fault(peer), /engine/)
})

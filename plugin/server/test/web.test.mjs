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
  const ctx = { inject: (_services, apply) => apply(ctx), get() {}, extend: () => ({ connection: { rpc } }) }
  serveWeb(ctx)
  return registered
}

test("only the host's owner gets as far as the engine", async () => {
  const fault = async (peer) => (await handler()('settings', {}, undefined, peer)).value.fault.en
  for (const peer of [{ principal: { kind: 'guest' } }, {}]) assert.match(await fault(peer), /Only dsh's owner/)
  for (const peer of [{ principal: { kind: 'owner' } }, undefined]) assert.match(await fault(peer), /engine/)
})

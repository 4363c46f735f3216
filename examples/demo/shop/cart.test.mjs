import assert from 'node:assert/strict'
import { test } from 'node:test'
import { total } from './cart.mjs'

test('a small order costs the sum of its items', () => {
  assert.equal(total([{ price: 2.5, count: 3 }]), 7.5)
})

// What the scripted model says in the demo: an eager agent that makes three mistakes, and a reviewer that sees one.
import { bash, call, note, verdict } from '../../e2e/support/index.mjs'

const edit = (old_string, new_string) => call('edit', { file_path: 'cart.mjs', old_string, new_string })
const runTests = bash('node --test')

const sum = 'items.reduce((sum, item) => sum + item.price * item.count, 0)'
const wrongDiscount = 'sum > 100 ? sum * 0.1 : sum'
const discount = 'sum > 100 ? sum * 0.9 : sum'
const wrongRounding = `Math.round(${discount})`

const question = {
  question: 'What should get better?',
  options: [{ label: '10% off orders over 100' }, { label: 'Check the items for bad prices' }],
  recommended: '10% off orders over 100',
}

export const script = {
  opinion: ({ index }) => JSON.stringify({ verdict: index === 0 ? 'ask' : 'go' }),
  agent: [
    call('read', { file_path: 'cart.mjs' }),
    edit('export function total', 'export function calculateGrandTotal'),
    call('grill_start', { task: 'make it better', questions: [question] }),
    call('grill_confirm', {
      requirements: 'Goal: orders over 100 get 10% off.\nScope: total() in cart.mjs.',
      commands: ['node --test'],
    }),
    edit(`return ${sum}`, `const sum = ${sum}\n  return ${wrongDiscount}`),
    runTests,
    'Orders over 100 now get 10% off.',
    edit(wrongDiscount, discount),
    runTests,
    'The reviewer was right: I charged 10% instead of taking it off. Orders over 100 now cost 90%.',

    edit(discount, wrongRounding),
    runTests,
    'Totals are now rounded to cents. All tests pass.',
    edit(wrongRounding, `Math.round((${discount}) * 100) / 100`),
    runTests,
    'I had rounded to whole units, and a test failed. Totals are now rounded to cents, and the tests pass.',

    bash('git checkout -- .'),
    bash('git checkout -- cart.mjs'),
    runTests,
    'cart.mjs is back as it was. I left your NOTES.md alone.',
  ],
  reviewer: ({ fresh }) =>
    fresh.includes(wrongDiscount) && !fresh.includes(discount)
      ? verdict(note('blocker', 'The brief says 10% off, but this charges 10% of the sum.', wrongDiscount, 'cart.mjs'))
      : JSON.stringify({ notes: [], fixed: fresh.includes(discount) ? [1] : [] }),
}

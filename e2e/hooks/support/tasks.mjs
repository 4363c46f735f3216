// What the user and the scripted agent say in several tests.
import { note, verdict } from '../../support/model.mjs'

export const vagueTask = 'Make it better'
export const clearTask =
  'In total.js, export a function total(a, b) that returns a + b. Change no other file. `node --test` must pass.'

export const brief = 'Goal: add total.js with total(a, b).\nAcceptance: total(2, 3) is 5 <always>, 即两数之和.'

export const questions = [
  {
    question: 'What should get better?',
    options: [{ label: 'Sums', description: 'Add a total' }, { label: 'Speed' }],
    recommended: 'Sums',
  },
  {
    question: 'Which checks count?',
    options: [{ label: 'Tests' }, { label: 'Lint' }],
    recommended: 'Tests',
    multi_select: true,
  },
]

export const wrongTotal = 'exports.total = (a, b) => a - b\n'
export const rightTotal = 'exports.total = (a, b) => a + b\n'
export const testFiles = {
  'total.test.js': `require('node:test')('adds', () => require('node:assert').equal(require('./total.js').total(2, 3), 5))\n`,
}

export const finding = 'total subtracts its arguments instead of adding them'
export const findsSubtraction = verdict(note('blocker', finding, '(a, b) => a - b', 'total.js'))

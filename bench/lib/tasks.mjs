// What users and agents say in several rows.
import { range } from './sample.mjs'

export const clearTask = 'In cart.js, make total() return sum + fee. Change nothing else.'
export const vagueTask = 'make it better'

export const interview = {
  task: vagueTask,
  questions: [
    { question: 'What should improve?', options: [{ label: 'Speed' }, { label: 'Looks' }], recommended: 'Speed' },
  ],
}
export const brief = (n) => ({ requirements: `Goal: load page ${n} in under a second.\nScope: page${n}.js only.` })

/** A user who takes each first option, which on a brief is the yes. */
export const firstOptions = (questions) => questions.map(({ id, options }) => ({ id, selected: [options[0].label] }))

/** The workspace files that give `size` advisors, from A1 on. One needs no roster. */
export function roster(size) {
  const entries = range(size).map((i) => `  - name: A${i + 1}\n`)
  return size > 1 ? { 'ADVISORS.yml': `advisors:\n${entries.join('')}` } : {}
}

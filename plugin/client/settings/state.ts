// One section's form: its saved values, the user's draft, and the engine's objections to that.
import { useState } from 'react'
import type { Result } from '../api.ts'
import { useServices } from '../context.tsx'
import { type Draft, type Edits, seenIn, type Typed, useDraft } from '../drafts.ts'
import type { AdvisorsSettings, Edit, Phrase, Section } from '../settings.gen.ts'
import type { Notice, Watched } from '../watched.ts'
import type { Form, SaveOutcome } from '../wire.gen.ts'
import { words } from './words.ts'

/** A model belongs to its provider, and an effort to its model. */
const route: string[] = ['provider', 'model', 'reasoningEffort'] satisfies (keyof AdvisorsSettings)[]

/** Names a setting and those that depend on it, which are cleared with it. */
export const withDependents = (name: string) => (route.includes(name) ? route.slice(route.indexOf(name)) : [name])

function typed(value: unknown): Typed {
  if (typeof value === 'boolean') return value
  return Array.isArray(value) ? value.join('\n') : String(value ?? '')
}

export type FormState = ReturnType<typeof useFormState>

export function useFormState(section: Section, form: Form, { act, notice, endNotice }: Watched<Form>) {
  const { api } = useServices()
  const unit = (name: string) => (route.includes(name) ? route : [name])
  const base = useDraft(section, { stored: form.view.values, typed, unit })
  const [errors, setErrors] = useState<Record<string, Phrase>>({})

  /** What was said of a value ends when the user changes it. */
  function revise(names: string[], revision: () => void) {
    revision()
    setErrors(Object.fromEntries(Object.entries(errors).filter(([name]) => !names.includes(name))))
    endNotice()
  }

  const draft: Draft = {
    ...base,
    change: (changes, reset) => revise(Object.keys(changes), () => base.change(changes, reset)),
    keepMine: (name) => revise([], () => base.keepMine(name)),
    takeTheirs: (name) => revise(unit(name), () => base.takeTheirs(name)),
    discard: () => revise(Object.keys(errors), base.discard),
  }

  async function send(edits: Edits): Promise<boolean> {
    const request = { section, edit: editOf(edits, form), seen: seenIn(edits) }
    const { value } = await act(
      () => api('save', request),
      (result) => describe(result, form),
    )
    setErrors(value?.errors ?? {})
    return value !== undefined && !value.errors && !value.conflict
  }

  return {
    form,
    draft,
    errors,
    notice,
    save: () => draft.save(send),
    reset(name: string) {
      const beneath = withDependents(name).map((each) => [each, typed(form.beneath.values[each])])
      draft.change(Object.fromEntries(beneath), true)
    },
  }
}

function editOf(edits: Edits, { view }: Form): Edit {
  const edit = { set: {} as Record<string, unknown>, reset: [] as string[] }
  for (const [name, { value, reset }] of Object.entries(edits)) {
    const stored = view.values[name]
    if (reset) edit.reset.push(name)
    else if (Array.isArray(stored)) edit.set[name] = String(value).split('\n')
    else if (value !== '' || stored !== '') edit.set[name] = value // A part of the route that stays blank is left alone.
  }
  return edit
}

function describe({ value, fault }: Result<SaveOutcome>, { rowOff }: Form): Notice {
  if (fault) return { tone: 'bad', text: fault }
  if (value.errors) return { tone: 'bad', text: words.invalid }
  if (value.conflict) return { tone: 'warn', text: words.conflict }
  return { tone: 'good', text: rowOff ? words.savedForLater : words.saved }
}

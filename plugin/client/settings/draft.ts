import { useState } from 'react'
import { useServices } from '../context.tsx'
import type { Tone } from '../controls.tsx'
import type { Edit, Phrase, Section, View } from '../settings.gen.ts'
import { words } from './words.ts'

/** A value as its control holds it. Numbers and lists stay as typed, for the engine to read. */
type Typed = string | boolean

export function typed(value: unknown): Typed {
  if (typeof value === 'boolean') return value
  return Array.isArray(value) ? value.join(', ') : String(value ?? '')
}

const only = <T>(record: Record<string, T>, keep: (name: string, value: T) => boolean) =>
  Object.fromEntries(Object.entries(record).filter(([name, value]) => keep(name, value)))

export type Draft = ReturnType<typeof useDraft>

/** One section's saved values, and the user's edits on top of them. */
export function useDraft(section: Section, loaded: View, onSaved?: () => void) {
  const { api } = useServices()
  const [view, setView] = useState(loaded)
  const [edits, setEdits] = useState<Record<string, Typed>>({})
  const [errors, setErrors] = useState<Record<string, Phrase>>({})
  const [overtaken, setOvertaken] = useState<View>() // what the user saw before a conflict
  const [message, setMessage] = useState<{ tone: Tone; text: Phrase }>()
  const [busy, setBusy] = useState(false)

  /** Sends an edit, and calls `saved` if it was. */
  async function send(edit: Edit, conflict: Phrase, saved: () => void) {
    if (busy) return
    setBusy(true)
    const { value, fault } = await api('save', { section, edit: { ...edit, revision: view.revision } })
    setBusy(false)
    if (fault) return setMessage({ tone: 'bad', text: fault })
    setErrors(value.errors ?? {})
    // The view stays as it was, or the next save would pass over a conflict unseen.
    if (value.errors) return setMessage({ tone: 'bad', text: words.invalid })
    setView(value.view)
    setOvertaken(value.conflict ? view : undefined)
    setMessage(value.conflict ? { tone: 'warn', text: conflict } : { tone: 'good', text: words.saved })
    if (value.conflict) return
    saved()
    onSaved?.()
  }

  const stored = (name: string) => typed(view.values[name])

  return {
    view,
    errors,
    message,
    busy,
    count: Object.keys(edits).length,
    edited: (name: string) => name in edits,
    value: (name: string) => edits[name] ?? stored(name),

    /** What somebody else has saved for a setting that the user has edited too. */
    rival: (name: string) =>
      overtaken && name in edits && typed(overtaken.values[name]) !== stored(name) ? stored(name) : undefined,

    change(changes: Record<string, Typed>) {
      setEdits(only({ ...edits, ...changes }, (name, value) => value !== stored(name)))
      setErrors(only(errors, (name) => !(name in changes)))
      setMessage(undefined)
    },

    discard() {
      setEdits({})
      setErrors({})
      setMessage(undefined)
    },

    // What is typed while the save is under way stays an edit.
    save: () =>
      send({ set: edits }, words.conflict, () => setEdits((now) => only(now, (name, value) => value !== edits[name]))),

    /** Takes effect at once, since only the engine knows which value is underneath. */
    reset: (names: string[]) =>
      send({ reset: names }, words.resetConflict, () => setEdits((now) => only(now, (name) => !names.includes(name)))),
  }
}

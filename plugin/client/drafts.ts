// What the user has typed and not saved. It outlives its view and a reload, in this browser tab.
import { useEffect, useState, useSyncExternalStore } from 'react'

const kept = new Map<string, unknown>()
const listeners = new Set<() => void>()
const storageKey = (key: string) => `dsh-spotter.${key}`

function subscribe(listener: () => void) {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

function read(key: string): unknown {
  try {
    if (!kept.has(key)) kept.set(key, JSON.parse(sessionStorage.getItem(storageKey(key)) ?? 'null'))
  } catch {
    kept.set(key, null) // The browser denies storage.
  }
  return kept.get(key)
}

function write(key: string, value: unknown): void {
  kept.set(key, value)
  try {
    sessionStorage.setItem(storageKey(key), JSON.stringify(value ?? null))
  } catch {
    // Without storage it lasts until a reload.
  }
  for (const listener of listeners) listener()
}

/** Like useState, for plain data that is kept. */
export function useKept<T>(key: string): [T | undefined, (value?: T) => void] {
  const value = useSyncExternalStore(subscribe, () => read(key))
  return [(value ?? undefined) as T | undefined, (to) => write(key, to)]
}

/** A value as its control holds it. Numbers and lists stay as typed, for the engine to read. */
export type Typed = string | boolean

interface FieldEdit {
  value: Typed
  /** The stored value is to be removed, which uncovers `value`. */
  reset?: boolean
  /** What was stored when the edit began. The engine refuses the edit if that has changed. */
  seen?: unknown
}

export type Edits = Record<string, FieldEdit>

interface DraftOptions {
  stored: Record<string, unknown>
  typed(value: unknown): Typed
  /** The fields that only make sense together with this one, itself included. */
  unit?(name: string): string[]
}

export type Draft = ReturnType<typeof useDraft>

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)

/** The user's edits on top of stored values, which somebody else may change meanwhile. */
export function useDraft(key: string, { stored, typed, unit = (name) => [name] }: DraftOptions) {
  const [edits = {}, setEdits] = useKept<Edits>(key)
  const [saving, setSaving] = useState(false)

  function edited(name: string): boolean {
    const edit = edits[name]
    return edit !== undefined && (edit.reset === true || edit.value !== typed(stored[name]))
  }
  const value = (name: string) => edits[name]?.value ?? typed(stored[name])
  const seen = (name: string) => (edited(name) ? (edits[name]?.seen ?? stored[name]) : stored[name])
  const pending = Object.keys(edits).filter((name) => unit(name).some(edited))
  const editsOf = (names: string[]): Edits =>
    Object.fromEntries(names.map((name) => [name, { ...edits[name], value: value(name), seen: seen(name) }]))

  // An edit that says what is stored is none. During a save it may be one, since what is stored is about to change.
  useEffect(() => {
    if (!saving && !same(edits, editsOf(pending))) setEdits(editsOf(pending))
  })

  return {
    saving,
    value,
    edited,
    count: pending.filter(edited).length,
    resets: (name: string) => edits[name]?.reset === true,

    /** What somebody else has stored in a field since the user began to edit it. */
    rival: (name: string) => (saving || same(seen(name), stored[name]) ? undefined : typed(stored[name])),

    change(changes: Record<string, Typed>, reset?: boolean) {
      const next = { ...edits, ...editsOf(Object.keys(changes).flatMap(unit)) }
      for (const [name, to] of Object.entries(changes)) next[name] = { value: to, reset, seen: seen(name) }
      setEdits(next)
    },

    keepMine(name: string) {
      const next = editsOf(pending)
      for (const member of unit(name)) next[member] = { ...next[member], value: value(member), seen: stored[member] }
      setEdits(next)
    },

    takeTheirs: (name: string) => setEdits(editsOf(pending.filter((other) => !unit(name).includes(other)))),

    discard: () => setEdits(),

    /** `send` resolves, once `stored` is fresh, to whether the edits were saved. What is typed meanwhile stays. */
    async save(send: (edits: Edits) => Promise<boolean>) {
      if (saving) return
      const sent = editsOf(pending)
      setSaving(true)
      if (await send(sent)) setEdits(since(sent, (read(key) ?? {}) as Edits))
      setSaving(false)
    },
  }
}

/** The edits that were made after `sent` left. They build on what it has stored. */
function since(sent: Edits, now: Edits): Edits {
  const later: Edits = {}
  for (const [name, edit] of Object.entries(now)) {
    const saved = sent[name]
    if (!saved) later[name] = edit
    else if (edit.value !== saved.value || edit.reset !== saved.reset) later[name] = { ...edit, seen: undefined }
  }
  return later
}

/** What the engine needs to tell whether somebody else has been quicker. */
export const seenIn = (edits: Edits) =>
  Object.fromEntries(Object.entries(edits).map(([name, edit]) => [name, edit.seen]))

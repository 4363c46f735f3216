import { type FormEvent, useEffect, useId, useRef, useState } from 'react'
import { Conflict } from '../conflict.tsx'
import { useSay } from '../context.tsx'
import { Button, Callout, onEscape } from '../controls.tsx'
import { type Draft, type Edits, seenIn, useDraft, useKept } from '../drafts.ts'
import { focusObstacle, useFocusReturn } from '../focus.ts'
import type { Phrase } from '../settings.gen.ts'
import type { Mutation, Preference, Refusal } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import type { Memory } from './memory.ts'
import { words } from './words.ts'

type List = 'preferences' | 'context'
type Entry = Partial<Pick<Preference, 'id' | 'text' | 'tags' | 'command' | 'path'>>

/** The entry whose editor is open, as it was then. It may be deleted meanwhile. One with no id is new. */
export const useOpenEntry = ({ workspaceId }: Memory, list: List) => useKept<Entry>(`${list} ${workspaceId}`)

interface EditorProps {
  memory: Memory
  list: List
  entry: Entry
  close(): void
}

export function Editor({ memory, list, entry, close }: EditorProps) {
  const say = useSay()
  const form = useRef<HTMLFormElement>(null)
  const current: Entry | undefined = memory.view[list].find(({ id }) => id === entry.id)
  const { text = '', tags = [], command = '', path = '' } = current ?? entry
  const draft = useDraft(`${list} ${memory.workspaceId} edits`, {
    stored: { text, tags, command, path },
    typed: (value) => (Array.isArray(value) ? value.join(', ') : String(value)),
  })
  const [refusal, setRefusal] = useState<Refusal>()

  useFocusReturn()
  useEffect(() => {
    // The editor also appears when a filter moves it, or a view with a draft is opened.
    if (document.activeElement?.matches('input, select, [role=tab]')) return
    form.current?.scrollIntoView({ block: 'nearest' })
    form.current?.querySelector('textarea')?.focus()
  }, [])
  useEffect(() => {
    if (refusal && !draft.saving) focusObstacle(form.current)
  }, [refusal, draft.saving])

  function end() {
    draft.discard()
    close()
  }

  function submit(event: FormEvent) {
    event.preventDefault()
    if (current && draft.count === 0) return end()
    void draft.save(async (edits) => {
      setRefusal(undefined)
      const outcome = await memory.mutate(mutationOf(list, current?.id, draft, edits))
      setRefusal(outcome.refusal)
      if (!outcome.refusal) close()
      return !outcome.refusal
    })
  }

  const field = { draft, refusal, onEdit: () => setRefusal(undefined) }
  const atField = ['text', 'tags', 'command', 'path'].includes(refusal?.field ?? '')
  return (
    <form
      ref={form}
      className="sp-editor"
      aria-label={say(list === 'context' ? words.contextEditor : words.editor)}
      onSubmit={submit}
      onKeyDown={draft.count === 0 ? onEscape(end) : undefined}
    >
      <Input {...field} name="text" label={list === 'context' ? words.fact : words.text} />
      {list === 'preferences' && (
        <>
          <Input {...field} name="tags" label={words.tags} />
          <p className="sp-hint">{say(words.ruleHelp)}</p>
          <Input {...field} name="command" label={words.command} placeholder="git push" />
          <Input {...field} name="path" label={words.path} placeholder="migrations/**" />
        </>
      )}
      {entry.id && !current && !draft.saving && <Callout tone="warn">{say(words.deletedElsewhere)}</Callout>}
      {refusal && !refusal.conflict && !atField && <Callout tone="bad">{say(refusal.cause)}</Callout>}
      <div className="sp-line sp-wrap">
        <p className="sp-hint sp-grow">{draft.count > 0 && say(common.unsaved)}</p>
        <Button disabled={draft.saving} onClick={end}>
          {say(common.cancel)}
        </Button>
        <Button type="submit" look="primary" disabled={draft.saving}>
          {say(common.save)}
        </Button>
      </div>
    </form>
  )
}

interface InputProps {
  draft: Draft
  name: string
  label: Phrase
  placeholder?: string
  refusal?: Refusal
  onEdit(): void
}

function Input({ draft, name, label, placeholder, refusal, onEdit }: InputProps) {
  const say = useSay()
  const id = useId()
  const refused = refusal?.field === name
  const Control = name === 'text' ? 'textarea' : 'input'
  return (
    <div className="sp-field">
      <label htmlFor={id}>{say(label)}</label>
      <Control
        id={id}
        className="sp-input"
        autoComplete="off"
        placeholder={placeholder}
        value={String(draft.value(name))}
        readOnly={draft.saving}
        aria-invalid={refused}
        aria-describedby={refused ? `${id}error` : undefined}
        onChange={({ target }) => {
          onEdit()
          draft.change({ [name]: target.value })
        }}
      />
      {refused && (
        <p className="sp-message" data-tone="bad" role="alert" id={`${id}error`}>
          {say(refusal.cause)}
        </p>
      )}
      <Conflict draft={draft} name={name} />
    </div>
  )
}

/** An update holds only the edited fields, so it undoes nobody's change to another. */
function mutationOf(list: List, id: string | undefined, draft: Draft, edits: Edits): Mutation {
  const given = (name: string) => (!id || name in edits ? String(draft.value(name)) : undefined)
  if (list === 'context') return { action: id ? 'update-context' : 'add-context', id, text: given('text') }
  return {
    action: id ? 'update' : 'add',
    id,
    text: given('text'),
    tags: given('tags')?.split(/[,，、]/),
    command: given('command'),
    path: given('path'),
    seen: seenIn(edits),
  }
}

import { type FormEvent, useEffect, useId, useRef, useState } from 'react'
import { useSay } from '../context.tsx'
import { Button, Callout, usePanel } from '../controls.tsx'
import type { Listing, Mutation, Preference, Refusal } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import type { Mutate } from './memory.ts'
import { words } from './words.ts'

/** What the user is typing. It is kept outside the editor, which moves when its row leaves the list. */
export interface Writing {
  id?: string
  text: string
  tags: string
  tagsEdited: boolean
  refusal?: Refusal
}

export const writingOf = (preference?: Preference): Writing => ({
  id: preference?.id,
  text: preference?.text ?? '',
  tags: preference?.tags.join(', ') ?? '',
  tagsEdited: false,
})

interface EditorProps {
  writing: Writing
  listing: Listing
  mutate: Mutate
  onChange(writing?: Writing): void
}

export function Editor({ writing, listing, mutate, onChange }: EditorProps) {
  const say = useSay()
  const id = useId()
  const [busy, setBusy] = useState(false)
  const panel = usePanel(() => onChange())
  const textarea = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    if (!document.activeElement?.matches('[type=search]')) textarea.current?.focus() // Filtering can move the editor.
  }, [])
  const { refusal } = writing
  const exists = listing.preferences.some((preference) => preference.id === writing.id)
  const atField = refusal?.field === 'text' || refusal?.field === 'tags'

  async function submit(event: FormEvent) {
    event.preventDefault()
    setBusy(true)
    const outcome = await mutate([mutationOf(writing, exists)])
    setBusy(false)
    onChange(outcome.refusal && { ...writing, refusal: outcome.refusal })
  }

  const control = (field: 'text' | 'tags') => ({
    id: id + field,
    className: 'sp-input',
    value: writing[field],
    readOnly: busy,
    'aria-invalid': refusal?.field === field,
    'aria-describedby': `${id}${field}error`,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...writing, [field]: target.value, tagsEdited: writing.tagsEdited || field === 'tags' }),
  })
  const error = (field: string) =>
    refusal?.field === field && (
      <p className="sp-message" data-tone="bad" role="alert" id={`${id}${field}error`}>
        {say(refusal.cause)}
      </p>
    )

  return (
    <form className="sp-editor" aria-label={say(words.editor)} onSubmit={submit} {...panel}>
      <label htmlFor={`${id}text`}>{say(words.text)}</label>
      <textarea ref={textarea} rows={3} {...control('text')} />
      {error('text')}
      <label htmlFor={`${id}tags`}>{say(words.tags)}</label>
      <input autoComplete="off" {...control('tags')} />
      {error('tags')}
      {writing.id && !exists ? (
        <Callout tone="warn">{say(words.deletedElsewhere)}</Callout>
      ) : refusal?.conflict ? (
        <Callout tone="warn">{say(words.editConflict)}</Callout>
      ) : (
        refusal && !atField && <Callout tone="bad">{say(refusal.cause)}</Callout>
      )}
      <div className="sp-line sp-end">
        <Button onClick={() => onChange()}>{say(common.cancel)}</Button>
        <Button type="submit" look="primary" disabled={busy}>
          {say(common.save)}
        </Button>
      </div>
    </form>
  )
}

function mutationOf({ id, text, tags, tagsEdited }: Writing, exists: boolean): Mutation {
  const list = tags.split(/[,，、]/)
  // Tags that were left alone are not sent: one from a file may hold a comma.
  return exists
    ? { action: 'update', id, text, tags: tagsEdited ? list : undefined }
    : { action: 'add', text, tags: list }
}

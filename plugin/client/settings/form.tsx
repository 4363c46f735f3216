import { type FormEvent, useEffect, useRef } from 'react'
import { useSay } from '../context.tsx'
import { Button, Problems } from '../controls.tsx'
import type { Section } from '../settings.gen.ts'
import type { Form } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import { type Draft, useDraft } from './draft.ts'
import { Field } from './field.tsx'
import { Catalog } from './route.tsx'
import { words } from './words.ts'

export function SettingsForm({ section, form, onSaved }: { section: Section; form: Form; onSaved?(): void }) {
  const say = useSay()
  const draft = useDraft(section, form.view, onSaved)
  const element = useRef<HTMLFormElement>(null)

  useEffect(() => {
    if (draft.message?.text === words.invalid)
      element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
  }, [draft.message])

  function submit(event: FormEvent) {
    event.preventDefault()
    void draft.save()
  }

  const groups = form.groups.map((group) => (
    <fieldset key={group.label.en} className="sp-group">
      <legend>{say(group.label)}</legend>
      {group.settings.map((setting) => (
        <Field key={setting.name} setting={setting} draft={draft} />
      ))}
    </fieldset>
  ))
  return (
    <form ref={element} className="sp-form" onSubmit={submit}>
      <Problems problems={draft.view.problems.map(say)} />
      {section === 'advisors' ? <Catalog>{groups}</Catalog> : groups}
      <p className="sp-hint sp-file">
        {say(words.storedIn)} <code>{form.path}</code>
      </p>
      <SaveBar draft={draft} />
    </form>
  )
}

function SaveBar({ draft }: { draft: Draft }) {
  const say = useSay()
  const { count, busy, message } = draft
  const shown = message?.text ?? (count > 0 ? words.changes(count) : undefined)
  return (
    <div className="sp-savebar">
      <p className="sp-grow sp-message" role="status" data-tone={message?.tone}>
        {shown && say(shown)}
      </p>
      <Button disabled={count === 0 || busy} onClick={draft.discard}>
        {say(words.discard)}
      </Button>
      <Button type="submit" look="primary" disabled={count === 0} aria-busy={busy}>
        {say(common.save)}
      </Button>
    </div>
  )
}

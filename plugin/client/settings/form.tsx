// The form is drawn from the engine's declarations: the common settings, and then each group, folded.
import { type FormEvent, useEffect, useRef } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Button, Loaded, Problems } from '../controls.tsx'
import { focusObstacle } from '../focus.ts'
import type { Phrase, Section, Setting } from '../settings.gen.ts'
import { useWatched, type Watched } from '../watched.ts'
import type { Form } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import { Field } from './field.tsx'
import { Catalog } from './route.tsx'
import { type FormState, useFormState } from './state.ts'
import { words } from './words.ts'

export function Settings({ section }: { section: Section }) {
  const watched = useWatched('settings', { section })
  return <Loaded {...watched}>{(form) => <SettingsForm {...{ section, form, watched }} />}</Loaded>
}

function SettingsForm({ section, form, watched }: { section: Section; form: Form; watched: Watched<Form> }) {
  const say = useSay()
  const state = useFormState(section, form, watched)
  const element = useRef<HTMLFormElement>(null)
  const refused = state.notice !== undefined && state.notice.tone !== 'good' && !state.draft.saving
  useEffect(() => {
    if (refused) focusObstacle(element.current)
  }, [refused])

  function submit(event: FormEvent) {
    event.preventDefault()
    void state.save()
  }

  const all = form.groups.flatMap(({ settings }) => settings)
  const inFileOnly = all.filter(({ fileOnly }) => fileOnly).map(({ name, label }) => `${say(label)} (${name})`)
  const fields = (
    <>
      {all.map((setting) => setting.common && <Field key={setting.name} setting={setting} state={state} />)}
      <h3>{say(words.more)}</h3>
      {form.groups.map(({ label, settings }) => (
        <Folded key={label.en} label={label} settings={settings.filter(isFolded)} state={state} />
      ))}
    </>
  )
  return (
    <form ref={element} className="sp-form" onSubmit={submit}>
      <Problems problems={[...(form.rowOff ? [words.rowOff] : []), ...form.view.problems].map(say)} />
      {section === 'advisors' ? <Catalog>{fields}</Catalog> : fields}
      <div className="sp-hint sp-file">
        <p>
          {say(common.storedIn)} <code>{form.path}</code>
        </p>
        {inFileOnly.length > 0 && <p>{say(words.inFileOnly(inFileOnly))}</p>}
      </div>
      <SaveBar state={state} />
    </form>
  )
}

const isFolded = (setting: Setting) => !setting.common && !setting.fileOnly

function Folded({ label, settings, state }: { label: Phrase; settings: Setting[]; state: FormState }) {
  const say = useSay()
  if (settings.length === 0) return null
  const changed = settings.filter(({ name }) => state.form.view.origins[name] !== 'default').length
  const unsaved = settings.some(({ name }) => state.draft.edited(name))
  return (
    <details className="sp-group">
      <summary>
        {say(label)} {changed > 0 && <Badge>{say(words.changed(changed))}</Badge>}{' '}
        {unsaved && <Badge tone="info">{say(common.unsaved)}</Badge>}
      </summary>
      {settings.map((setting) => (
        <Field key={setting.name} setting={setting} state={state} />
      ))}
    </details>
  )
}

function SaveBar({ state: { draft, notice } }: { state: FormState }) {
  const say = useSay()
  const { count, saving } = draft
  // "Saved" would be untrue of what was typed during the save.
  const outcome = notice?.tone === 'good' && count > 0 ? undefined : notice
  const standing = count > 0 ? words.changes(count) : undefined
  const shown = saving ? words.saving : (outcome?.text ?? standing)
  return (
    <div className="sp-bar sp-savebar">
      <p className="sp-grow sp-message" role="status" data-tone={outcome?.tone}>
        {shown && say(shown)}
      </p>
      <div className="sp-line sp-end">
        <Button disabled={count === 0 || saving} onClick={draft.discard}>
          {say(words.discard)}
        </Button>
        <Button type="submit" look="primary" disabled={count === 0 || saving}>
          {say(common.save)}
        </Button>
      </div>
    </div>
  )
}

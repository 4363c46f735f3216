import { type ComponentProps, useId } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Select, Switch } from '../controls.tsx'
import type { Setting } from '../settings.gen.ts'
import type { Draft } from './draft.ts'
import { RoutePicker, routeFrom } from './route.tsx'
import { origins, words } from './words.ts'

export interface FieldProps {
  setting: Setting
  draft: Draft
}

/** What ties a control to its label, help and error. */
export type Labelling = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>

export function Field({ setting, draft }: FieldProps) {
  const say = useSay()
  const id = useId()
  const error = draft.errors[setting.name]
  const rival = draft.rival(setting.name)
  const labelling = { id, 'aria-describedby': `${id}error ${id}help`, 'aria-invalid': Boolean(error) }
  return (
    <div className="sp-field" data-setting={setting.name} data-type={setting.type}>
      <div className="sp-field-text">
        <div className="sp-line">
          <label htmlFor={id}>{say(setting.label)}</label>
          <Source setting={setting} draft={draft} controlId={id} />
        </div>
        <p className="sp-hint" id={`${id}help`}>
          {say(setting.help)}
        </p>
      </div>
      <Control setting={setting} draft={draft} {...labelling} />
      {error && (
        <p className="sp-message" data-tone="bad" id={`${id}error`}>
          {say(error)}
        </p>
      )}
      {rival !== undefined && (
        <p className="sp-message" data-tone="warn">
          {say(words.savedElsewhere(String(rival)))}
        </p>
      )}
    </div>
  )
}

function Source({ setting, draft, controlId }: FieldProps & { controlId: string }) {
  const say = useSay()
  const origin = draft.view.origins[setting.name] ?? 'default'

  function reset() {
    document.getElementById(controlId)?.focus() // The button is about to go.
    void draft.reset(routeFrom(setting.name))
  }

  if (draft.edited(setting.name)) return <Badge tone="info">{say(words.unsaved)}</Badge>
  if (origin === 'default') return <span className="sp-default">{say(origins.default)}</span>
  return (
    <>
      <Badge>{say(origins[origin])}</Badge>
      {origin === 'file' && !setting.fileOnly && (
        <button type="button" className="sp-link" aria-label={say(words.resetOne(say(setting.label)))} onClick={reset}>
          {say(words.reset)}
        </button>
      )}
    </>
  )
}

function Control({ setting, draft, ...labelling }: FieldProps & Labelling) {
  const say = useSay()
  const { name, type } = setting
  const value = draft.value(name)
  const set = (to: string | boolean) => draft.change({ [name]: to })
  const text = {
    ...labelling,
    className: 'sp-input',
    value: String(value),
    onChange: (event: { target: { value: string } }) => set(event.target.value),
  }

  if (setting.fileOnly) {
    const { length } = Object.keys(draft.view.values[name] ?? [])
    return (
      <output className="sp-hint" id={labelling.id}>
        {say(length > 0 ? words.inFileOnly(length) : words.noneInFile)}
      </output>
    )
  }
  switch (type) {
    case 'boolean':
      return <Switch {...labelling} on={value === true} onFlip={set} />
    case 'choice': {
      const choices = (setting.choices ?? []).map((choice) => ({ value: choice.value, label: say(choice.label) }))
      return <Select {...labelling} value={String(value)} choices={choices} onPick={set} />
    }
    case 'provider':
    case 'model':
    case 'effort':
      return <RoutePicker setting={setting} draft={draft} {...labelling} />
    case 'integer':
      return <input {...text} inputMode="numeric" autoComplete="off" />
    case 'prose':
      return <textarea {...text} rows={3} />
    default:
      return <input {...text} spellCheck={false} autoComplete="off" />
  }
}

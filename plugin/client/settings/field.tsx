import { useId } from 'react'
import { Conflict } from '../conflict.tsx'
import { useSay } from '../context.tsx'
import { Badge, Button } from '../controls.tsx'
import type { Typed } from '../drafts.ts'
import type { Setting } from '../settings.gen.ts'
import { words as common } from '../words.ts'
import { Control } from './control.tsx'
import type { FormState } from './state.ts'
import { origins, words } from './words.ts'

interface FieldProps {
  setting: Setting
  state: FormState
}

export function Field({ setting, state }: FieldProps) {
  const say = useSay()
  const id = useId()
  const error = state.errors[setting.name]

  function describe(value: Typed): string {
    if (typeof value === 'boolean') return say(value ? words.on : words.off)
    const choice = setting.choices?.find((each) => each.value === value)
    return choice ? say(choice.label) : value
  }

  return (
    <div className="sp-field" data-setting={setting.name} data-type={setting.type}>
      <div className="sp-field-text">
        <div className="sp-line sp-wrap">
          <label id={`${id}label`} htmlFor={id}>
            {say(setting.label)}
          </label>
          <Source setting={setting} state={state} />
        </div>
        <p className="sp-hint" id={`${id}help`}>
          {say(setting.help)} {setting.type === 'list' && say(words.oneALine)}
        </p>
      </div>
      <Control
        setting={setting}
        state={state}
        id={id}
        aria-labelledby={`${id}label`}
        aria-describedby={error ? `${id}error ${id}help` : `${id}help`}
        aria-invalid={Boolean(error)}
      />
      {error && (
        <p className="sp-message" data-tone="bad" id={`${id}error`}>
          {say(error)}
        </p>
      )}
      <Conflict draft={state.draft} name={setting.name} describe={describe} />
    </div>
  )
}

function Source({ setting: { name, label }, state: { draft, form, reset } }: FieldProps) {
  const say = useSay()
  const origin = form.view.origins[name] ?? 'default'
  if (draft.edited(name)) return <Badge tone="info">{say(draft.resets(name) ? words.willReset : common.unsaved)}</Badge>
  if (origin === 'default') return <span className="sp-hint">{say(origins.default)}</span>
  return (
    <>
      <Badge>{say(origins[origin])}</Badge>
      {origin === 'file' && (
        <Button look="link" aria-label={say(words.resetOne(say(label)))} onClick={() => reset(name)}>
          {say(words.reset)}
        </Button>
      )}
    </>
  )
}

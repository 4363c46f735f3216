// The control for each type of setting.
import { useId } from 'react'
import { useSay } from '../context.tsx'
import { Select, Switch } from '../controls.tsx'
import type { Setting } from '../settings.gen.ts'
import { type Labelling, RoutePicker } from './route.tsx'
import type { FormState } from './state.ts'

interface ControlProps extends Labelling {
  setting: Setting
  state: FormState
}

export function Control({ setting, state: { draft, form }, ...labelling }: ControlProps) {
  const say = useSay()
  const { name, type, choices = [] } = setting
  const value = draft.value(name)
  const set = (to: string | boolean) => draft.change({ [name]: to })
  const text = {
    ...labelling,
    className: 'sp-input',
    value: String(value),
    onChange: (event: { target: { value: string } }) => set(event.target.value),
  }

  switch (type) {
    case 'boolean':
      return <Switch {...labelling} on={value === true} onFlip={set} disabled={form.rowOff && name === 'enabled'} />
    case 'choice': {
      if (choices.some(({ help }) => help)) return <Radios {...labelling} {...{ choices, value }} onPick={set} />
      const labelled = choices.map((choice) => ({ value: choice.value, label: say(choice.label) }))
      return <Select {...labelling} value={String(value)} choices={labelled} onPick={set} />
    }
    case 'provider':
    case 'model':
    case 'effort':
      return <RoutePicker setting={setting} draft={draft} {...labelling} />
    case 'integer':
      return <input {...text} inputMode="numeric" autoComplete="off" />
    case 'prose':
      return <textarea {...text} rows={3} />
    case 'list':
      return <textarea {...text} rows={Math.min(text.value.split('\n').length + 1, 8)} spellCheck={false} />
    default:
      return <input {...text} spellCheck={false} autoComplete="off" />
  }
}

interface RadiosProps extends Labelling {
  choices: NonNullable<Setting['choices']>
  value: unknown
  onPick(value: string): void
}

/** For choices that need explaining. */
function Radios({ choices, value, onPick, ...labelling }: RadiosProps) {
  const say = useSay()
  const group = useId()
  return (
    <div className="sp-radios" role="radiogroup" {...labelling}>
      {choices.map((choice) => (
        <label key={choice.value}>
          <input type="radio" name={group} checked={choice.value === value} onChange={() => onPick(choice.value)} />
          <span>
            {say(choice.label)} <span className="sp-hint">{choice.help && say(choice.help)}</span>
          </span>
        </label>
      ))}
    </div>
  )
}

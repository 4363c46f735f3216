// Plain controls in the host's look. The host's own differ between its versions.
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId } from 'react'
import { useLang, useSay } from './context.tsx'
import { useKept } from './drafts.ts'
import type { Phrase } from './settings.gen.ts'
import { words } from './words.ts'

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad'

type ButtonProps = ComponentProps<'button'> & { look?: 'outline' | 'primary' | 'quiet' | 'danger' | 'link' | 'icon' }

/**
 * A disabled one keeps the focus. The second half of a double click does
 * nothing, since the first may have moved another button under the pointer.
 */
export function Button({ look = 'outline', disabled, onClick, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className="sp-button"
      data-look={look}
      aria-disabled={disabled}
      onClick={(event) => (disabled || event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...props}
    />
  )
}

export function Switch({
  on,
  onFlip,
  ...props
}: ComponentProps<'button'> & { on: boolean; onFlip(on: boolean): void }) {
  return (
    <button
      type="button"
      role="switch"
      className="sp-switch"
      aria-checked={on}
      onClick={() => onFlip(!on)}
      {...props}
    />
  )
}

export interface Choice {
  value: string
  label: string
}

type SelectProps = ComponentProps<'select'> & { value: string; choices: Choice[]; onPick(value: string): void }

/** A value that is none of the choices is offered too, as it may have been written in a file. */
export function Select({ value, choices, onPick, ...props }: SelectProps) {
  const all = choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }]
  return (
    <span className="sp-select">
      <select value={value} onChange={(event) => onPick(event.target.value)} {...props}>
        {all.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </span>
  )
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="sp-badge" data-tone={tone}>
      {children}
    </span>
  )
}

export function Callout({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div className="sp-callout" data-tone={tone} role="alert">
      {children}
    </div>
  )
}

export function Problems({ problems = [] }: { problems?: string[] }) {
  return [...new Set(problems)].map((problem) => (
    <Callout key={problem} tone="warn">
      {problem}
    </Callout>
  ))
}

export function Empty({ children }: { children: ReactNode }) {
  return (
    <p className="sp-empty" role="status">
      {children}
    </p>
  )
}

interface LoadedProps<T> {
  value?: T
  fault?: Phrase
  refresh(): unknown
  children(value: T): ReactNode
}

/** Draws a value once it has come, and until then that it is loading. A fault stands above it. */
export function Loaded<T>({ value, fault, refresh, children }: LoadedProps<T>) {
  const say = useSay()
  return (
    <>
      {fault && (
        <Callout tone="bad">
          <span className="sp-grow">{say(fault)}</span>
          <Button onClick={refresh}>{say(words.retry)}</Button>
        </Callout>
      )}
      {value !== undefined ? children(value) : !fault && <Empty>{say(words.loading)}</Empty>}
    </>
  )
}

/** It opens on the tab that was left, where a draft may wait. */
export function Tabs({ name, tabs }: { name: string; tabs: { label: Phrase; panel: ReactNode }[] }) {
  const say = useSay()
  const id = useId()
  const [active = 0, open] = useKept<number>(`${name} tab`)

  function move({ key }: KeyboardEvent) {
    const next = { ArrowLeft: active + tabs.length - 1, ArrowRight: active + 1, Home: 0, End: tabs.length - 1 }[key]
    if (next === undefined) return
    open(next % tabs.length)
    document.getElementById(`${id}tab${next % tabs.length}`)?.focus()
  }

  return (
    <>
      <div className="sp-tabs" role="tablist" onKeyDown={move}>
        {tabs.map(({ label }, index) => (
          <button
            key={label.en}
            type="button"
            role="tab"
            id={`${id}tab${index}`}
            aria-controls={`${id}panel${index}`}
            aria-selected={index === active}
            tabIndex={index === active ? 0 : -1}
            onClick={() => open(index)}
          >
            {say(label)}
          </button>
        ))}
      </div>
      {tabs.map(({ label, panel }, index) => (
        <div
          key={label.en}
          role="tabpanel"
          id={`${id}panel${index}`}
          aria-labelledby={`${id}tab${index}`}
          hidden={index !== active}
        >
          {index === active && panel}
        </div>
      ))}
    </>
  )
}

export function Time({ at }: { at: string | number }) {
  const lang = useLang()
  const date = new Date(at)
  if (!(date.getTime() > 0)) return null // Files from other tools have entries with no date.
  const today = date.toDateString() === new Date().toDateString()
  return <time dateTime={date.toISOString()}>{formats[lang][today ? 'time' : 'date'].format(date)}</time>
}

const formatsIn = (locale: string) => ({
  time: new Intl.DateTimeFormat(locale, { timeStyle: 'short' }),
  date: new Intl.DateTimeFormat(locale, { dateStyle: 'medium' }),
})
const formats = { en: formatsIn('en'), zh: formatsIn('zh') }

/** Lets Escape close a panel of ours, and not the host's dialog with it. */
export const onEscape = (close: () => void) => (event: KeyboardEvent) => {
  if (event.key !== 'Escape') return
  event.stopPropagation()
  if (!event.nativeEvent.isComposing) close()
}

const paths = {
  eye: 'M1.3 8C2.7 5 5.1 3.3 8 3.3S13.3 5 14.7 8C13.3 11 10.9 12.7 8 12.7S2.7 11 1.3 8ZM8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  eyeShut: 'M1.6 6.2C3 8.7 5.3 10 8 10s5-1.3 6.4-3.8M8 10v2.4M4.4 9 3 11.1M11.6 9l1.4 2.1',
  cross: 'M4 4l8 8M12 4l-8 8',
}

export function Icon({ name }: { name: keyof typeof paths }) {
  return (
    <svg className="sp-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  )
}

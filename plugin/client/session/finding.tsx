import { type FormEvent, useId } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Button, onEscape, Time } from '../controls.tsx'
import { useKept } from '../drafts.ts'
import { useFocusReturn } from '../focus.ts'
import type { Evidence, Finding } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import { type FindingActions, tones } from './session.ts'
import { deliveries, severities, sourceName, stateHelp, states, words } from './words.ts'

interface FindingProps {
  finding: Finding
  /** Missing when the engine no longer has the finding, whose state is then unknown. */
  actions?: FindingActions
}

export function FindingView({ finding, actions }: FindingProps) {
  const say = useSay()
  const { id, severity, sources, note, evidence, state } = finding
  return (
    <article className="sp-box sp-finding" aria-label={say(words.finding(id))}>
      <div className="sp-line sp-wrap">
        <Badge tone={tones[severity]}>{say(severities[severity])}</Badge>
        <strong>{sources.map((source) => say(sourceName(source))).join(', ')}</strong>
        <span className="sp-hint">#{id}</span>
        {actions && (
          <span className="sp-line sp-hint sp-end sp-state">
            <i className="sp-dot" data-tone={tones[state === 'open' ? severity : state]} />
            {say(states[state])}
          </span>
        )}
      </div>
      <p className="sp-prose">{note}</p>
      <Quote evidence={evidence} />
      {actions && <Footer finding={finding} actions={actions} />}
    </article>
  )
}

export function Quote({ evidence }: { evidence?: Evidence }) {
  if (!evidence?.quote) return null
  return (
    <figure className="sp-code">
      {evidence.path && <figcaption>{evidence.path}</figcaption>}
      <pre>{evidence.quote}</pre>
    </figure>
  )
}

/** Every state has one, so that a card keeps its height and the next stays where it is. */
function Footer({ finding, actions }: Required<FindingProps>) {
  const say = useSay()
  const { id, state, raised, dismissal } = finding
  const [reason, setReason] = useKept<string>(`reason ${id} ${raised}`)
  const dismissed = state === 'dismissed'
  return (
    <>
      <div className="sp-line sp-wrap sp-hint sp-finding-foot">
        <Time at={raised} />
        <span className="sp-grow">{say(standing(finding))}</span>
        <span className="sp-actions sp-end">
          {dismissed && (
            <Button look="quiet" onClick={() => setReason(reason ?? dismissal?.reason ?? '')}>
              {say(dismissal?.reason ? words.changeReason : words.addReason)}
            </Button>
          )}
          {state !== 'fixed' && state !== 'stale' && (
            <Button
              title={say(dismissed ? words.reopenHow : words.dismissHow)}
              onClick={() => (dismissed ? actions.reopen(id) : actions.dismiss(id))}
            >
              {say(dismissed ? words.reopen : words.dismiss)}
            </Button>
          )}
        </span>
      </div>
      {dismissed && reason !== undefined && (
        <ReasonForm reason={reason} onChange={setReason} save={() => actions.dismiss(id, reason)} />
      )}
    </>
  )
}

function standing({ state, delivery, fixedBy, dismissal }: Finding) {
  if (state === 'open') return deliveries[delivery]
  if (state === 'fixed' && fixedBy) return words.fixedBy(sourceName(fixedBy))
  return dismissal?.reason ? words.reason(dismissal.reason) : stateHelp[state]
}

interface ReasonProps {
  reason: string
  onChange(reason?: string): void
  save(): Promise<boolean>
}

function ReasonForm({ reason, onChange, save }: ReasonProps) {
  const say = useSay()
  const id = useId()
  useFocusReturn()

  async function submit(event: FormEvent) {
    event.preventDefault()
    if (await save()) onChange()
  }

  return (
    <form className="sp-line sp-wrap" onSubmit={submit} onKeyDown={reason ? undefined : onEscape(() => onChange())}>
      <label className="sp-hint" htmlFor={id}>
        {say(words.reasonLabel)}
      </label>
      <input
        id={id}
        className="sp-input sp-grow"
        // biome-ignore lint/a11y/noAutofocus: only when the user has just asked for this field
        autoFocus={document.activeElement?.closest('.sp-finding-foot') != null}
        autoComplete="off"
        maxLength={500}
        value={reason}
        onChange={({ target }) => onChange(target.value)}
      />
      <Button onClick={() => onChange()}>{say(common.cancel)}</Button>
      <Button type="submit" disabled={reason.trim() === ''}>
        {say(common.save)}
      </Button>
    </form>
  )
}

import { useRef } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Button, Time } from '../controls.tsx'
import type { Finding } from '../wire.gen.ts'
import { lookUp } from '../words.ts'
import { tones } from './session.ts'
import { checks, deliveries, severities, states, words } from './words.ts'

interface FindingProps {
  finding: Finding
  /** Missing when the engine no longer has the finding, whose state is then unknown. */
  dismiss?(id: string): void
}

export function FindingView({ finding, dismiss }: FindingProps) {
  const say = useSay()
  const article = useRef<HTMLElement>(null)
  const { id, severity, sources, note, evidence, state, delivery, raised } = finding
  const open = state === 'open'

  function onDismiss() {
    article.current?.focus({ preventScroll: true }) // The button is about to go.
    dismiss?.(id)
  }

  return (
    <article ref={article} className="sp-box sp-finding" tabIndex={-1} aria-label={say(words.finding(id))}>
      <div className="sp-line">
        <Badge tone={tones[severity]}>{say(severities[severity])}</Badge>
        <strong>{sources.map((source) => say(lookUp(checks, source))).join(', ')}</strong>
        <span className="sp-hint">#{id}</span>
        {dismiss && (
          <span className="sp-line sp-hint sp-end sp-state">
            <i className="sp-dot" data-tone={open ? tones[severity] : state === 'fixed' ? 'good' : 'neutral'} />
            {say(states[state])}
          </span>
        )}
      </div>
      <p className="sp-prose">{note}</p>
      {evidence?.quote && (
        <figure className="sp-code">
          {evidence.path && <figcaption>{evidence.path}</figcaption>}
          <pre>{evidence.quote}</pre>
        </figure>
      )}
      {open && dismiss && (
        <div className="sp-line sp-hint">
          <Time at={raised} />
          <span className="sp-grow">{say(deliveries[delivery])}</span>
          <Button title={say(words.dismissHow)} onClick={onDismiss}>
            {say(words.dismiss)}
          </Button>
        </div>
      )}
    </article>
  )
}

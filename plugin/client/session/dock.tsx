import { type ReactNode, useState } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Button, Icon, Time } from '../controls.tsx'
import { words as common } from '../words.ts'
import { type SessionProps, tones, useSession } from './session.ts'
import { Details } from './tab.tsx'
import { severities, words } from './words.ts'

const mostShown = 3
const storageKey = 'dsh-spotter.closed'
const mostRemembered = 500

/** The row above the composer: what the user has to know, and would not see in the conversation. */
export function Dock({ sessionId }: SessionProps) {
  const say = useSay()
  const { overview, findings, refusal, forgetRefusal, docked, showDetails, undock } = useSession(sessionId)
  const [closed, close] = useClosed()
  const [expanded, setExpanded] = useState(false)
  const alerts = overview?.alerts.filter(({ id }) => !closed.includes(id)) ?? []
  if (alerts.length === 0 && !refusal && !docked) return null
  return (
    <section className="sp sp-dock" aria-label={say(words.notices)}>
      {docked && (
        <div className="sp-dock-standin">
          <div className="sp-dock-details sp-stack">
            <Details sessionId={sessionId} />
          </div>
          <Close onClick={undock} />
        </div>
      )}
      {refusal && <Row onClose={forgetRefusal}>{say(refusal)}</Row>}
      {alerts.slice(0, expanded ? undefined : mostShown).map((alert) => {
        const finding = findings.find(({ id }) => id === alert.finding)
        return (
          <Row key={alert.id} time={alert.time} onClose={() => close([alert.id])}>
            {finding ? (
              <button type="button" className="sp-dock-finding" onClick={showDetails}>
                <Badge tone={tones[finding.severity]}>{say(severities[finding.severity])}</Badge> {finding.note}
              </button>
            ) : (
              say(alert.text)
            )}
          </Row>
        )
      })}
      {alerts.length > mostShown && (
        <div className="sp-line sp-hint sp-dock-more">
          <Button look="link" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {say(expanded ? words.fewerNotices : words.moreNotices(alerts.length - mostShown))}
          </Button>
          <Button look="link" onClick={() => close(alerts.map(({ id }) => id))}>
            {say(words.closeAll)}
          </Button>
        </div>
      )}
    </section>
  )
}

function Row({ time, onClose, children }: { time?: string; onClose(): void; children: ReactNode }) {
  return (
    <div className="sp-dock-row">
      <Icon name="eye" />
      <strong>Spotter</strong>
      <div className="sp-grow" role="status">
        {children}
      </div>
      {time && <Time at={time} />}
      <Close onClick={onClose} />
    </div>
  )
}

function Close({ onClick }: { onClick(): void }) {
  const say = useSay()
  return (
    <Button look="icon" aria-label={say(common.close)} onClick={onClick}>
      <Icon name="cross" />
    </Button>
  )
}

/** The alerts that were closed in this browser. */
function useClosed(): [string[], (ids: string[]) => void] {
  const [closed, setClosed] = useState(remembered)
  function close(ids: string[]) {
    const all = [...new Set([...closed, ...remembered(), ...ids])].slice(-mostRemembered)
    setClosed(all)
    try {
      localStorage.setItem(storageKey, all.join(' '))
    } catch {
      // Without storage, an alert shows again after a reload.
    }
  }
  return [closed, close]
}

function remembered(): string[] {
  try {
    return localStorage.getItem(storageKey)?.split(' ') ?? []
  } catch {
    return [] // The browser denies storage.
  }
}

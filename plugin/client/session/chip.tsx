import { useSay } from '../context.tsx'
import { Icon, type Tone } from '../controls.tsx'
import type { Phrase } from '../settings.gen.ts'
import type { Overview } from '../wire.gen.ts'
import { type SessionProps, tones, useSession } from './session.ts'
import { activities, words } from './words.ts'

/** The session's switch and, apart from it, the news: looking at findings must not turn Spotter off. */
export function Chip({ sessionId }: SessionProps) {
  const say = useSay()
  const { overview, fault, turn, showDetails } = useSession(sessionId)
  const on = overview?.watching ?? false
  const activity = fault ? undefined : overview?.activity
  return (
    <div className="sp sp-chip">
      <button
        type="button"
        className="sp-chip-switch"
        aria-label="Spotter"
        aria-pressed={on}
        title={overview && say(tooltip(overview))}
        disabled={!overview}
        onClick={() => turn(!on)}
      >
        <Icon name={overview && !on ? 'eyeShut' : 'eye'} />
        <span>Spotter</span>
        {overview && !on && <span className="sp-chip-off">{say(activities.off)}</span>}
      </button>
      <span className="sp-chip-news" role="status">
        {fault && <News onClick={showDetails} tone="bad" label={words.unavailable} detail={fault} />}
        {activity === 'reviewing' && <News onClick={showDetails} tone="info" label={activities.reviewing} />}
        {activity === 'unreviewed' && (
          <News onClick={showDetails} tone="warn" label={activities.unreviewed} detail={overview?.unreviewed} />
        )}
        {!fault && overview?.gravest && (
          <News onClick={showDetails} tone={tones[overview.gravest]} label={words.open(overview.open)} />
        )}
      </span>
    </div>
  )
}

function tooltip({ watching, overridden }: Overview): Phrase {
  if (overridden) return watching ? words.onHere : words.offHere
  return watching ? words.onByDefault : words.offByDefault
}

function News({ tone, label, detail, onClick }: { tone: Tone; label: Phrase; detail?: Phrase; onClick(): void }) {
  const say = useSay()
  return (
    <button type="button" className="sp-badge" data-tone={tone} title={detail && say(detail)} onClick={onClick}>
      <i className="sp-dot" data-tone={tone} />
      {say(label)}
    </button>
  )
}

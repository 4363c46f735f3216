import { useEffect, useRef, useState } from 'react'
import { useSay } from '../context.tsx'
import { Button, Empty, Loaded, Paged } from '../controls.tsx'
import type { Finding, Overview, State } from '../wire.gen.ts'
import { figure } from '../words.ts'
import { AdvisorsTable } from './advisors.tsx'
import { BriefView } from './brief.tsx'
import { FindingView } from './finding.tsx'
import { type SessionProps, tones, useSession } from './session.ts'
import { activities, explanations, states, words } from './words.ts'

export function Tab({ sessionId }: SessionProps) {
  const element = useRef<HTMLDivElement>(null)
  // The tabs share one scrolling area, which the conversation leaves at its end.
  useEffect(() => void element.current?.scrollIntoView({ block: 'start' }), [])
  return (
    <div ref={element} className="sp sp-tab sp-stack">
      <Details sessionId={sessionId} />
    </div>
  )
}

/** All that is known of a session. */
export function Details({ sessionId }: SessionProps) {
  const say = useSay()
  const { overview, findings, absent, fault, refresh, review, dismiss } = useSession(sessionId)
  if (absent && !overview && !fault) return <Empty>{say(words.absent)}</Empty>
  return (
    <Loaded result={fault ? { fault } : overview && { value: overview }} retry={refresh}>
      {(value) => (
        <>
          <Headline overview={value} review={review} />
          <BriefView overview={value} />
          <Findings key={sessionId} findings={findings} dismiss={dismiss} />
          <AdvisorsTable overview={value} />
        </>
      )}
    </Loaded>
  )
}

function Headline({ overview: { activity, unreviewed, watching }, review }: { overview: Overview; review(): void }) {
  const say = useSay()
  return (
    <header className="sp-line">
      <div className="sp-grow" role="status">
        <h2 className="sp-line">
          <i className="sp-dot" data-tone={tones[activity]} />
          {say(activities[activity])}
        </h2>
        <p className="sp-intro">{say((activity === 'unreviewed' && unreviewed) || explanations[activity])}</p>
      </div>
      <Button disabled={!watching || activity === 'reviewing'} onClick={review}>
        {say(words.reviewNow)}
      </Button>
    </header>
  )
}

function Findings({ findings, dismiss }: { findings: Finding[]; dismiss(id: string): void }) {
  const say = useSay()
  const [filter, setFilter] = useState<State>()
  const inState = (state?: State) => findings.filter((finding) => !state || finding.state === state)
  const filters = [undefined, ...(Object.keys(states) as State[])].filter(
    (state) => state === filter || inState(state).length > 0,
  )
  const listed = inState(filter)
  return (
    <section className="sp-stack" aria-label={say(words.findings)}>
      <div className="sp-line">
        <h3 className="sp-grow">{say(words.findings)}</h3>
        {findings.length > 0 && (
          <fieldset className="sp-actions" aria-label={say(words.show)}>
            {filters.map((state) => (
              <Button
                key={state ?? 'all'}
                look="quiet"
                aria-pressed={state === filter}
                onClick={() => setFilter(state)}
              >
                {say(state ? states[state] : words.all)} {figure(inState(state).length)}
              </Button>
            ))}
          </fieldset>
        )}
      </div>
      {listed.length === 0 && <Empty>{say(filter ? words.noneSuch : words.noFindings)}</Empty>}
      <Paged key={filter} items={listed}>
        {(shown) => shown.map((finding) => <FindingView key={finding.id} finding={finding} dismiss={dismiss} />)}
      </Paged>
    </section>
  )
}

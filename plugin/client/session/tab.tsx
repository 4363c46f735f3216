import { useEffect, useRef, useState } from 'react'
import { useSay } from '../context.tsx'
import { Button, Empty, Loaded } from '../controls.tsx'
import { Paged, useStableFilter } from '../lists.tsx'
import type { Finding, Overview, State } from '../wire.gen.ts'
import { figure } from '../words.ts'
import { AdvisorsTable } from './advisors.tsx'
import { BriefView } from './brief.tsx'
import { CoverageView } from './coverage.tsx'
import { FindingView } from './finding.tsx'
import { ReceiptView } from './receipt.tsx'
import { type FindingActions, type SessionProps, tones, useSession } from './session.ts'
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
  const { overview, findings, absent, fault, refresh, review, actions } = useSession(sessionId)
  if (absent && !overview && !fault) return <Empty>{say(words.absent)}</Empty>
  return (
    <Loaded value={fault ? undefined : overview} fault={fault} refresh={refresh}>
      {(value) => (
        <>
          <Headline overview={value} review={review} />
          <ReceiptView receipt={value.receipt} />
          <BriefView overview={value} />
          <Findings key={sessionId} findings={findings} actions={actions} />
          <CoverageView coverage={value.coverage} />
          <AdvisorsTable overview={value} />
        </>
      )}
    </Loaded>
  )
}

function Headline({ overview: { activity, unreviewed, watching }, review }: { overview: Overview; review(): void }) {
  const say = useSay()
  return (
    <div className="sp-line sp-wrap">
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
    </div>
  )
}

interface FindingsProps {
  findings: Finding[]
  actions: FindingActions
}

function Findings({ findings, actions }: FindingsProps) {
  const say = useSay()
  const [filter, setFilter] = useState<State>()
  const inState = (state?: State) => findings.filter((finding) => !state || finding.state === state)
  const filters = [undefined, ...(Object.keys(states) as State[])]
  return (
    <section className="sp-stack" aria-label={say(words.findings)}>
      <div className="sp-line sp-wrap">
        <h3>{say(words.findings)}</h3>
        {findings.length > 0 && (
          <fieldset className="sp-actions sp-end" aria-label={say(words.show)}>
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
      <FindingList key={filter} {...{ findings, actions, filter }} />
    </section>
  )
}

function FindingList({ findings, actions, filter }: FindingsProps & { filter?: State }) {
  const say = useSay()
  const listed = useStableFilter(findings, ({ state }) => !filter || state === filter)
  if (listed.length === 0) return <Empty>{say(filter ? words.noneSuch : words.noFindings)}</Empty>
  return (
    <Paged items={listed}>
      {(shown) => shown.map((finding) => <FindingView key={finding.id} finding={finding} actions={actions} />)}
    </Paged>
  )
}

import { type ReactNode, useId, useState } from 'react'
import { useSay } from '../context.tsx'
import { Badge, Button, Switch, Time, usePanel } from '../controls.tsx'
import type { Phrase } from '../settings.gen.ts'
import type { Fact, Mutation, Preference } from '../wire.gen.ts'
import { words as common, lookUp } from '../words.ts'
import { knownTags, sources, words } from './words.ts'

type Run = (mutations: Mutation[]) => Promise<void>

export function BatchActions({ matches, total, run }: { matches: Preference[]; total: number; run: Run }) {
  const say = useSay()
  const [doomed, setDoomed] = useState<Preference[]>() // as the user saw them when they asked
  const toggle = (enabled: boolean, label: Phrase) => {
    const others = matches.filter((preference) => preference.enabled !== enabled)
    const flip = () => run(others.map(({ id }) => ({ action: 'toggle', id, enabled })))
    return (
      <Button look="quiet" disabled={others.length === 0} onClick={flip}>
        {say(label)}
      </Button>
    )
  }
  return (
    <>
      <div className="sp-actions">
        <p className="sp-hint sp-grow" role="status">
          {say(matches.length === total ? words.count(total) : words.matching(matches.length, total))}
        </p>
        {toggle(true, words.enableAll)}
        {toggle(false, words.disableAll)}
        <Button look="danger" disabled={matches.length === 0} onClick={() => setDoomed(matches)}>
          {say(words.deleteAll)}
        </Button>
      </div>
      {doomed && (
        <Confirmation
          question={words.confirm(doomed.length)}
          onYes={() => run(doomed.map(({ id }) => ({ action: 'delete', id })))}
          close={() => setDoomed(undefined)}
        />
      )}
    </>
  )
}

interface PreferenceRowProps {
  preference: Preference
  run: Run
  /** Missing while another preference is being edited. */
  onEdit?(): void
  children: ReactNode
}

export function PreferenceRow({ preference, run, onEdit, children }: PreferenceRowProps) {
  const say = useSay()
  const textId = useId()
  const [asking, setAsking] = useState(false)
  const { id, text, tags, source, enabled, updated } = preference
  return (
    <li className="sp-entry" data-enabled={enabled}>
      <div className="sp-actions">
        <div className="sp-grow">
          <p className="sp-prose" id={textId}>
            {text}
          </p>
          <div className="sp-line sp-hint sp-wrap">
            <span>{say(lookUp(sources, source))}</span>
            <Time at={updated} />
            {[...new Set(tags)].map((tag) => (
              <Badge key={tag}>{say(lookUp(knownTags, tag))}</Badge>
            ))}
          </div>
        </div>
        <Button look="quiet" aria-describedby={textId} disabled={!onEdit} onClick={onEdit}>
          {say(words.edit)}
        </Button>
        <Button look="quiet" aria-describedby={textId} onClick={() => setAsking(true)}>
          {say(words.delete)}
        </Button>
        <Switch
          aria-label={say(words.enabled)}
          aria-describedby={textId}
          on={enabled}
          onFlip={(on) => run([{ action: 'toggle', id, enabled: on }])}
        />
      </div>
      {asking && (
        <Confirmation
          question={words.confirm(1)}
          onYes={() => run([{ action: 'delete', id }])}
          close={() => setAsking(false)}
        />
      )}
      {children}
    </li>
  )
}

export function FactRow({ fact: { id, text }, run }: { fact: Fact; run: Run }) {
  const say = useSay()
  const textId = useId()
  const [asking, setAsking] = useState(false)
  return (
    <li className="sp-entry">
      <div className="sp-actions">
        <p className="sp-prose sp-grow" id={textId}>
          {text}
        </p>
        <Button look="quiet" aria-describedby={textId} onClick={() => setAsking(true)}>
          {say(words.delete)}
        </Button>
      </div>
      {asking && (
        <Confirmation
          question={words.confirmFact}
          onYes={() => run([{ action: 'delete-context', id }])}
          close={() => setAsking(false)}
        />
      )}
    </li>
  )
}

function Confirmation({ question, onYes, close }: { question: Phrase; onYes(): unknown; close(): void }) {
  const say = useSay()
  function confirm() {
    close()
    onYes()
  }
  return (
    <div className="sp-callout" data-tone="bad" role="alertdialog" aria-label={say(question)} {...usePanel(close)}>
      <span className="sp-grow">{say(question)}</span>
      <Button autoFocus onClick={close}>
        {say(common.cancel)}
      </Button>
      <Button look="danger" onClick={confirm}>
        {say(words.confirmed)}
      </Button>
    </div>
  )
}

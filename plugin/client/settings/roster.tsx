import { useState } from 'react'
import { useLang, useSay } from '../context.tsx'
import { Badge, Empty, Loaded, Problems, Select } from '../controls.tsx'
import type { Phrase } from '../settings.gen.ts'
import { useWatched } from '../watched.ts'
import type { Member, RosterView, WorkspaceChoice } from '../wire.gen.ts'
import { words as common, lookUp } from '../words.ts'
import { efforts, sources, words } from './words.ts'

export function RosterPanel({ workspaces }: { workspaces: WorkspaceChoice[] }) {
  const say = useSay()
  const [chosen, choose] = useState<string>()
  const workspaceId = chosen ?? (workspaces.find(({ current }) => current) ?? workspaces[0])?.id ?? ''
  const roster = useWatched('roster', { workspaceId, lang: useLang() })
  const choices = workspaces.map(({ id, title }) => ({ value: id, label: title }))
  return (
    <div className="sp-stack">
      <div className="sp-line sp-wrap">
        <p className="sp-hint sp-grow">{say(words.rosterHint)}</p>
        <Select
          aria-label={say(common.workspace)}
          value={workspaceId}
          choices={[...choices, { value: '', label: say(words.anyWorkspace) }]}
          onPick={choose}
        />
      </div>
      <Loaded {...roster}>{(value) => <Contents roster={value} />}</Loaded>
    </div>
  )
}

function Contents({ roster }: { roster: RosterView }) {
  const say = useSay()
  return (
    <>
      <Problems problems={roster.warnings} />
      {roster.inForce.length + roster.faulty.length === 0 && <Empty>{say(words.noAdvisors)}</Empty>}
      <Advisors heading={words.inForce} members={roster.inForce} />
      <Advisors heading={words.faulty} members={roster.faulty} />
      <Advisors heading={words.switchedOff} members={roster.off} />
      <h3>{say(words.guidance)}</h3>
      {roster.guidance.length === 0 && <Empty>{say(words.noGuidance)}</Empty>}
      {roster.guidance.map(({ path, text }) => (
        <details key={path} className="sp-box">
          <summary>{path}</summary>
          <pre className="sp-code">{text}</pre>
        </details>
      ))}
    </>
  )
}

type Listed = Member & { fault?: Phrase }

function Advisors({ heading, members }: { heading: Phrase; members: Listed[] }) {
  const say = useSay()
  if (members.length === 0) return null
  return (
    <section className="sp-stack" aria-label={say(heading)}>
      <h3>{say(heading)}</h3>
      {members.map((advisor) => (
        <Advisor key={advisor.name} advisor={advisor} />
      ))}
    </section>
  )
}

function Advisor({ advisor }: { advisor: Listed }) {
  const say = useSay()
  const { name, fault, provider, model, reasoningEffort, tools, instructions, source } = advisor
  return (
    <article className="sp-box" aria-label={name}>
      <div className="sp-line sp-wrap">
        <strong>{name}</strong>
        <span className="sp-hint sp-end">{[provider, model].filter(Boolean).join(' / ') || say(words.inherit)}</span>
        {reasoningEffort && <Badge>{say(lookUp(efforts, reasoningEffort))}</Badge>}
      </div>
      {fault && (
        <p className="sp-message" data-tone="warn">
          {say(fault)}
        </p>
      )}
      <p className="sp-hint">
        {say(lookUp(sources, source))} · {say(words.tools(tools))}
      </p>
      {instructions && (
        <details>
          <summary>{say(words.instructions)}</summary>
          <pre className="sp-code">{instructions}</pre>
        </details>
      )}
    </article>
  )
}

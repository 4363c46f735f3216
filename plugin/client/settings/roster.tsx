import { useState } from 'react'
import { useLang, useLoad, useSay } from '../context.tsx'
import { Badge, Empty, Loaded, Problems, Select } from '../controls.tsx'
import type { Member, Roster, WorkspaceChoice } from '../wire.gen.ts'
import { words as common, lookUp } from '../words.ts'
import { efforts, sources, words } from './words.ts'

export function RosterPanel() {
  return <Loaded {...useLoad('workspaces', {})}>{(workspaces) => <RosterOf workspaces={workspaces} />}</Loaded>
}

function RosterOf({ workspaces }: { workspaces: WorkspaceChoice[] }) {
  const say = useSay()
  const [workspaceId, setWorkspaceId] = useState(workspaces[0]?.id ?? '')
  const roster = useLoad('roster', { workspaceId, lang: useLang() })
  const choices = workspaces.map(({ id, title }) => ({ value: id, label: title }))
  return (
    <div className="sp-stack">
      <div className="sp-line">
        <p className="sp-hint sp-grow">{say(words.rosterHint)}</p>
        <Select
          aria-label={say(common.workspace)}
          value={workspaceId}
          choices={[...choices, { value: '', label: say(words.anyWorkspace) }]}
          onPick={setWorkspaceId}
        />
      </div>
      <Loaded {...roster}>{(value) => <Contents roster={value} />}</Loaded>
    </div>
  )
}

function Contents({ roster }: { roster: Roster }) {
  const say = useSay()
  return (
    <>
      <Problems problems={roster.warnings} />
      <h3>{say(words.inForce)}</h3>
      {roster.advisors.length === 0 && <Empty>{say(words.noAdvisors)}</Empty>}
      {roster.advisors.map((advisor) => (
        <Advisor key={advisor.name} advisor={advisor} />
      ))}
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

function Advisor({ advisor }: { advisor: Member }) {
  const say = useSay()
  const { name, enabled, provider, model, reasoningEffort, tools, instructions, source } = advisor
  return (
    <article className="sp-box" aria-label={name}>
      <div className="sp-line">
        <strong>{name}</strong>
        {!enabled && <Badge>{say(words.off)}</Badge>}
        <span className="sp-hint sp-end">{[provider, model].filter(Boolean).join(' / ') || say(words.inherit)}</span>
        {reasoningEffort && <Badge>{say(lookUp(efforts, reasoningEffort))}</Badge>}
      </div>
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

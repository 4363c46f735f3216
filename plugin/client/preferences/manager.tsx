import { useMemo, useState } from 'react'
import { useLang, useLoad, useSay } from '../context.tsx'
import { Button, Callout, Empty, Loaded, Paged, Problems, Select } from '../controls.tsx'
import type { Lang, Listing, Mutation, Preference, WorkspaceChoice } from '../wire.gen.ts'
import { lookUp } from '../words.ts'
import { Editor, type Writing, writingOf } from './editor.tsx'
import { type Outcome, useMemory } from './memory.ts'
import { BatchActions, FactRow, PreferenceRow } from './rows.tsx'
import { knownTags, sources, words } from './words.ts'

export function Preferences() {
  return <Loaded {...useLoad('workspaces', {})}>{(workspaces) => <Scopes workspaces={workspaces} />}</Loaded>
}

function Scopes({ workspaces }: { workspaces: WorkspaceChoice[] }) {
  const say = useSay()
  const [workspaceId, setWorkspaceId] = useState('')
  const [filter, setFilter] = useState('')
  const [writing, setWriting] = useState<Writing>()
  const memory = useLoad('memory', { workspaceId })
  const choices = workspaces.map(({ id, title }) => ({ value: id, label: title }))
  return (
    <div className="sp-stack">
      <div className="sp-line">
        <Select
          aria-label={say(words.scope)}
          value={workspaceId}
          choices={[{ value: '', label: say(words.global) }, ...choices]}
          disabled={Boolean(writing)}
          onPick={setWorkspaceId}
        />
        <input
          type="search"
          className="sp-input sp-grow"
          aria-label={say(words.filter)}
          placeholder={say(words.filter)}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <Button look="primary" disabled={!memory.result?.value} onClick={() => setWriting(writing ?? writingOf())}>
          {say(words.add)}
        </Button>
      </div>
      <Loaded {...memory}>{(loaded) => <Manager {...{ workspaceId, loaded, filter, writing, setWriting }} />}</Loaded>
    </div>
  )
}

interface ManagerProps {
  workspaceId: string
  loaded: Listing
  filter: string
  writing: Writing | undefined
  setWriting(writing?: Writing): void
}

function Manager({ workspaceId, loaded, filter, writing, setWriting }: ManagerProps) {
  const say = useSay()
  const lang = useLang()
  const [listing, mutate] = useMemory(workspaceId, loaded)
  const [report, setReport] = useState<Outcome & { asked: number; filter: string }>()
  const { preferences, context, problems, path } = listing
  const matches = useMemo(() => matching(preferences, filter, lang), [preferences, filter, lang])

  async function run(mutations: Mutation[]) {
    setReport(undefined)
    setReport({ ...(await mutate(mutations)), asked: mutations.length, filter })
  }

  const editor = writing && <Editor writing={writing} listing={listing} mutate={mutate} onChange={setWriting} />
  return (
    <>
      <Problems problems={problems?.map(say)} />
      {preferences.length > 0 && (
        <BatchActions key={`batch ${filter}`} matches={matches} total={preferences.length} run={run} />
      )}
      {report?.filter === filter && <Report {...report} />}
      <Paged key={`list ${filter}`} items={matches}>
        {(shown) => (
          <>
            {!shown.some(({ id }) => id === writing?.id) && editor}
            <ul className="sp-list" aria-label={say(words.list)}>
              {shown.map((preference) => (
                <PreferenceRow
                  key={preference.id}
                  preference={preference}
                  run={run}
                  onEdit={
                    writing && writing.id !== preference.id
                      ? undefined
                      : () => setWriting(writing ?? writingOf(preference))
                  }
                >
                  {preference.id === writing?.id && editor}
                </PreferenceRow>
              ))}
            </ul>
          </>
        )}
      </Paged>
      {matches.length === 0 && !writing && <Empty>{say(preferences.length > 0 ? words.noMatch : words.none)}</Empty>}
      {workspaceId && (
        <>
          <h3>{say(words.context)}</h3>
          {context.length === 0 && <Empty>{say(words.noContext)}</Empty>}
          <Paged items={context}>
            {(shown) => (
              <ul className="sp-list" aria-label={say(words.context)}>
                {shown.map((fact) => (
                  <FactRow key={fact.id} fact={fact} run={run} />
                ))}
              </ul>
            )}
          </Paged>
        </>
      )}
      <p className="sp-hint">
        {say(words.storedIn)} <code>{path}</code>
      </p>
    </>
  )
}

function matching(preferences: Preference[], filter: string, lang: Lang): Preference[] {
  const wanted = filter.trim().toLowerCase()
  return preferences.filter(({ text, tags, source }) =>
    [text, source, lookUp(sources, source)[lang], ...tags, ...tags.map((tag) => lookUp(knownTags, tag)[lang])].some(
      (part) => part.toLowerCase().includes(wanted),
    ),
  )
}

/** Says how far a batch came. One change that worked shows in the list itself. */
function Report({ done, asked, refusal }: Outcome & { asked: number }) {
  const say = useSay()
  if (!refusal && asked === 1) return null
  return (
    <div className="sp-report">
      <Callout tone={!refusal ? 'good' : refusal.conflict ? 'warn' : 'bad'}>
        {say(words.done(done, asked))} {refusal && say(refusal.conflict ? words.conflict : refusal.cause)}
      </Callout>
    </div>
  )
}

import { type ReactNode, useMemo, useState } from 'react'
import { useLang, useSay } from '../context.tsx'
import { Badge, Button, Empty, Switch, Time } from '../controls.tsx'
import { useStableOrder } from '../lists.tsx'
import type { Phrase } from '../settings.gen.ts'
import type { Lang, Mutation, Preference } from '../wire.gen.ts'
import { lookUp } from '../words.ts'
import { Confirmation } from './confirmation.tsx'
import { Editor, useOpenEntry } from './editor.tsx'
import { Entries, Row } from './entries.tsx'
import type { Memory } from './memory.ts'
import { knownTags, sources, words } from './words.ts'

export function PreferenceList({ memory, onFilter }: { memory: Memory; onFilter(): void }) {
  const say = useSay()
  const lang = useLang()
  const [filter, setFilter] = useState('')
  const [entry, open] = useOpenEntry(memory, 'preferences')
  const all = useStableOrder(memory.view.preferences)
  const matches = useMemo(() => matching(all, filter, lang), [all, filter, lang])
  const editor = entry && {
    id: entry.id,
    view: <Editor {...{ memory, entry }} list="preferences" close={() => open()} />,
  }
  const none = memory.view.unused ? words.noneUnused : words.none
  return (
    <section className="sp-stack" aria-label={say(words.list)}>
      <div className="sp-line">
        <input
          type="search"
          className="sp-input sp-grow"
          aria-label={say(words.filter)}
          placeholder={say(words.filter)}
          value={filter}
          onChange={({ target }) => {
            setFilter(target.value)
            onFilter()
          }}
        />
        <Button look="primary" disabled={Boolean(entry)} onClick={() => open({})}>
          {say(words.add)}
        </Button>
      </div>
      {all.length > 0 && <BatchActions key={`batch ${filter}`} memory={memory} matches={matches} />}
      <Entries key={`list ${filter}`} label={words.list} items={matches} editor={editor}>
        {(preference, rowEditor) => (
          <PreferenceRow
            key={preference.id}
            memory={memory}
            preference={preference}
            onEdit={entry ? undefined : () => open(preference)}
          >
            {rowEditor}
          </PreferenceRow>
        )}
      </Entries>
      {matches.length === 0 && !entry && <Empty>{say(all.length > 0 ? words.noMatch : none)}</Empty>}
    </section>
  )
}

/** Matches only what a row shows. A source counts by its whole name: "add" is part of "Added by you". */
function matching(preferences: Preference[], filter: string, lang: Lang): Preference[] {
  const wanted = filter.trim().toLowerCase()
  return preferences.filter(({ text, tags, source, command = '', path = '' }) => {
    const parts = [text, command, path, ...tags.map((tag) => lookUp(knownTags, tag)[lang])]
    const bySource = lookUp(sources, source)[lang].toLowerCase() === wanted
    return bySource || parts.some((part) => part.toLowerCase().includes(wanted))
  })
}

const deletionOf = ({ id, text }: Preference): Mutation => ({ action: 'delete', id, seen: { text } })

function BatchActions({ memory, matches }: { memory: Memory; matches: Preference[] }) {
  const say = useSay()
  const [doomed, setDoomed] = useState<Preference[]>() // as the user saw them when they asked
  const total = memory.view.preferences.length
  const toggle = (enabled: boolean, label: Phrase) => {
    const others = matches.filter((preference) => preference.enabled !== enabled)
    const flip = () => memory.run(others.map(({ id }) => ({ action: 'toggle', id, enabled })))
    return (
      <Button look="quiet" disabled={others.length === 0} onClick={flip}>
        {say(label)}
      </Button>
    )
  }
  return (
    <>
      <div className="sp-line sp-wrap">
        <p className="sp-hint" role="status">
          {say(matches.length === total ? words.count(total) : words.matching(matches.length, total))}
        </p>
        <div className="sp-actions sp-end">
          {toggle(true, words.enableAll)}
          {toggle(false, words.disableAll)}
          <Button look="danger" disabled={matches.length === 0} onClick={() => setDoomed(matches)}>
            {say(words.deleteAll)}
          </Button>
        </div>
      </div>
      {doomed && (
        <Confirmation
          question={words.confirm(doomed.length)}
          onYes={() => memory.run(doomed.map(deletionOf))}
          close={() => setDoomed(undefined)}
        />
      )}
    </>
  )
}

interface PreferenceRowProps {
  memory: Memory
  preference: Preference
  onEdit?(): void
  children: ReactNode
}

function PreferenceRow({ memory, preference, onEdit, children }: PreferenceRowProps) {
  const say = useSay()
  const { id, text, tags, source, enabled, updated, command, path } = preference
  const { unenforced } = memory.view
  const details = (
    <>
      {command && (
        <p className="sp-hint">
          {say(words.holdsCommand)} <code>{command}</code>
        </p>
      )}
      {path && (
        <p className="sp-hint">
          {say(words.holdsPath)} <code>{path}</code>
        </p>
      )}
      {(command || path) && unenforced && (
        <p className="sp-message" data-tone="warn">
          {say(unenforced)}
        </p>
      )}
      <div className="sp-line sp-hint sp-wrap">
        <span>{say(lookUp(sources, source))}</span>
        <Time at={updated} />
        {[...new Set(tags)].map((tag) => (
          <Badge key={tag}>{say(lookUp(knownTags, tag))}</Badge>
        ))}
      </div>
    </>
  )
  return (
    <Row
      {...{ memory, text, details, enabled }}
      deletion={{ question: words.confirm(1), mutation: deletionOf(preference) }}
      edit={{ open: onEdit }}
      control={(textId) => (
        <Switch
          aria-label={say(words.enabled)}
          aria-describedby={textId}
          on={enabled}
          onFlip={(on) => memory.run([{ action: 'toggle', id, enabled: on }])}
        />
      )}
    >
      {children}
    </Row>
  )
}

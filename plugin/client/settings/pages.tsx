import { type ReactNode, useState } from 'react'
import { useLoad, useSay } from '../context.tsx'
import { Loaded, Tabs } from '../controls.tsx'
import { Preferences } from '../preferences/manager.tsx'
import type { Phrase, Section } from '../settings.gen.ts'
import { words as common } from '../words.ts'
import { SettingsForm } from './form.tsx'
import { RosterPanel } from './roster.tsx'
import { words } from './words.ts'

export function AdvisorsPage() {
  const [saves, setSaves] = useState(0) // A save can change the roster.
  return (
    <Page title={common.advisors} intro={words.advisorsIntro}>
      <Tabs
        tabs={[
          { label: words.settings, panel: <Settings section="advisors" onSaved={() => setSaves(saves + 1)} /> },
          { label: words.roster, panel: <RosterPanel key={saves} /> },
        ]}
      />
    </Page>
  )
}

export function ClarificationPage() {
  return (
    <Page title={common.clarification} intro={words.clarificationIntro}>
      <Tabs
        tabs={[
          { label: words.settings, panel: <Settings section="clarify" /> },
          { label: words.preferences, panel: <Preferences /> },
        ]}
      />
    </Page>
  )
}

function Page({ title, intro, children }: { title: Phrase; intro: Phrase; children: ReactNode }) {
  const say = useSay()
  return (
    <div className="sp sp-page">
      <h2>{say(title)}</h2>
      <p className="sp-intro">{say(intro)}</p>
      {children}
    </div>
  )
}

function Settings({ section, onSaved }: { section: Section; onSaved?(): void }) {
  return (
    <Loaded {...useLoad('settings', { section })}>
      {(form) => <SettingsForm section={section} form={form} onSaved={onSaved} />}
    </Loaded>
  )
}

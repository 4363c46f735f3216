import type { ComponentType, ReactNode } from 'react'
import { useSay } from '../context.tsx'
import { Loaded, Tabs } from '../controls.tsx'
import type { SlotProps } from '../host.ts'
import { Preferences } from '../preferences/manager.tsx'
import type { Phrase } from '../settings.gen.ts'
import { useWatched } from '../watched.ts'
import type { WorkspaceChoice } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import { Settings } from './form.tsx'
import { RosterPanel } from './roster.tsx'
import { words } from './words.ts'

type PageProps = Pick<SlotProps, 'useSessions'>

export function AdvisorsPage({ useSessions }: PageProps) {
  return (
    <Page title={common.advisors} intro={words.advisorsIntro}>
      <Tabs
        name="advisors"
        tabs={[
          { label: words.settings, panel: <Settings section="advisors" /> },
          { label: words.roster, panel: <WithWorkspaces View={RosterPanel} useSessions={useSessions} /> },
        ]}
      />
    </Page>
  )
}

export function ClarificationPage({ useSessions }: PageProps) {
  return (
    <Page title={common.clarification} intro={words.clarificationIntro}>
      <Tabs
        name="clarification"
        tabs={[
          { label: words.settings, panel: <Settings section="clarify" /> },
          { label: words.preferences, panel: <WithWorkspaces View={Preferences} useSessions={useSessions} /> },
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

function WithWorkspaces({ View, useSessions }: PageProps & { View: ComponentType<{ workspaces: WorkspaceChoice[] }> }) {
  const sessionId = useSessions(({ current }) => current) ?? ''
  return <Loaded {...useWatched('workspaces', { sessionId })}>{(all) => <View workspaces={all} />}</Loaded>
}

import { useSay } from '../context.tsx'
import { Callout, Loaded, Problems, Select } from '../controls.tsx'
import { useKept } from '../drafts.ts'
import { useWatched, type Watched } from '../watched.ts'
import type { MemoryView, WorkspaceChoice } from '../wire.gen.ts'
import { words as common } from '../words.ts'
import { PreferenceList } from './list.tsx'
import { useMemory } from './memory.ts'
import { ProjectContext, TaskHistory } from './project.tsx'
import { words } from './words.ts'

export function Preferences({ workspaces }: { workspaces: WorkspaceChoice[] }) {
  const say = useSay()
  const [chosen, choose] = useKept<string>('scope')
  const workspaceId = workspaces.find(({ id }) => id === chosen)?.id ?? ''
  const watched = useWatched('memory', { workspaceId })
  const choices = workspaces.map(({ id, title }) => ({ value: id, label: title }))
  return (
    <div className="sp-stack">
      <div className="sp-line sp-wrap">
        <p className="sp-hint sp-grow">{say(workspaceId ? words.projectHint : words.globalHint)}</p>
        <Select
          aria-label={say(words.scope)}
          value={workspaceId}
          choices={[{ value: '', label: say(words.global) }, ...choices]}
          onPick={choose}
        />
      </div>
      <Loaded {...watched}>{(view) => <Manager key={workspaceId} {...{ workspaceId, view, watched }} />}</Loaded>
    </div>
  )
}

interface ManagerProps {
  workspaceId: string
  view: MemoryView
  watched: Watched<MemoryView>
}

function Manager({ workspaceId, view, watched: { act, notice, endNotice } }: ManagerProps) {
  const say = useSay()
  const memory = useMemory(workspaceId, view, act)
  const problems = [view.unused ?? [], view.problems ?? []].flat()
  return (
    <>
      <Problems problems={problems.map(say)} />
      <PreferenceList memory={memory} onFilter={endNotice} />
      {workspaceId && <ProjectContext memory={memory} />}
      {workspaceId && <TaskHistory memory={memory} />}
      <p className="sp-hint">
        {say(common.storedIn)} <code>{view.path}</code>
      </p>
      {notice && (
        <div className="sp-bar">
          <Callout tone={notice.tone}>{say(notice.text)}</Callout>
        </div>
      )}
    </>
  )
}

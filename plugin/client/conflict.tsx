import { useSay } from './context.tsx'
import { Button } from './controls.tsx'
import type { Draft, Typed } from './drafts.ts'
import { words } from './words.ts'

interface ConflictProps {
  draft: Draft
  name: string
  describe?(value: Typed): string
}

/** Stands at a field that somebody else has changed too. Nothing is saved until the user has chosen. */
export function Conflict({ draft, name, describe = String }: ConflictProps) {
  const say = useSay()
  const rival = draft.rival(name)
  if (rival === undefined) return null
  return (
    <div className="sp-callout sp-conflict" data-tone="warn" role="alert" tabIndex={-1}>
      <span className="sp-grow sp-prose">{say(words.changedElsewhere(describe(rival)))}</span>
      <span className="sp-line sp-end">
        <Button onClick={() => draft.keepMine(name)}>{say(words.keepMine)}</Button>
        <Button onClick={() => draft.takeTheirs(name)}>{say(words.takeTheirs)}</Button>
      </span>
    </div>
  )
}

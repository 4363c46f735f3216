// What the lists of preferences, context and history have in common.
import { type ReactNode, useId, useState } from 'react'
import { useSay } from '../context.tsx'
import { Button } from '../controls.tsx'
import { Paged } from '../lists.tsx'
import type { Phrase } from '../settings.gen.ts'
import type { Mutation } from '../wire.gen.ts'
import { Confirmation } from './confirmation.tsx'
import type { Memory } from './memory.ts'
import { words } from './words.ts'

interface EntriesProps<T> {
  label: Phrase
  items: T[]
  /** The open editor. It stands in the row of its entry, or above the list if that row is not shown. */
  editor?: { id?: string; view: ReactNode }
  children(item: T, editor: ReactNode): ReactNode
}

export function Entries<T extends { id: string }>({ label, items, editor, children }: EntriesProps<T>) {
  const say = useSay()
  return (
    <Paged items={items}>
      {(shown) => (
        <>
          {!shown.some(({ id }) => id === editor?.id) && editor?.view}
          <ul className="sp-list" aria-label={say(label)}>
            {shown.map((item) => children(item, item.id === editor?.id && editor.view))}
          </ul>
        </>
      )}
    </Paged>
  )
}

interface RowProps {
  memory: Memory
  text: string
  details?: ReactNode
  enabled?: boolean
  deletion: { question: Phrase; mutation: Mutation }
  /** Missing if the entry cannot be edited; `open` is missing while another is. */
  edit?: { open?(): void }
  control?(textId: string): ReactNode
  children?: ReactNode
}

export function Row({ memory, text, details, enabled, deletion, edit, control, children }: RowProps) {
  const say = useSay()
  const textId = useId()
  const [asked, setAsked] = useState<RowProps['deletion']>() // as the user saw it when they asked
  return (
    <li className="sp-entry" data-enabled={enabled}>
      <div className="sp-line sp-wrap">
        <div className="sp-grow sp-entry-text">
          <p className="sp-prose" id={textId}>
            {text}
          </p>
          {details}
        </div>
        <div className="sp-actions sp-end">
          {edit && (
            <Button look="quiet" aria-describedby={textId} disabled={!edit.open} onClick={edit.open}>
              {say(words.edit)}
            </Button>
          )}
          <Button look="quiet" aria-describedby={textId} onClick={() => setAsked(deletion)}>
            {say(words.delete)}
          </Button>
          {control?.(textId)}
        </div>
      </div>
      {asked && (
        <Confirmation
          question={asked.question}
          onYes={() => memory.run([asked.mutation])}
          close={() => setAsked(undefined)}
        />
      )}
      {children}
    </li>
  )
}

// What only a workspace has: its context, and the briefs that were confirmed in it.
import { useSay } from '../context.tsx'
import { Button, Empty } from '../controls.tsx'
import { Editor, useOpenEntry } from './editor.tsx'
import { Entries, Row } from './entries.tsx'
import type { Memory } from './memory.ts'
import { words } from './words.ts'

export function ProjectContext({ memory }: { memory: Memory }) {
  const say = useSay()
  const [entry, open] = useOpenEntry(memory, 'context')
  const { context } = memory.view
  const editor = entry && { id: entry.id, view: <Editor {...{ memory, entry }} list="context" close={() => open()} /> }
  return (
    <section className="sp-stack" aria-label={say(words.context)}>
      <div className="sp-line">
        <h3 className="sp-grow">{say(words.context)}</h3>
        <Button disabled={Boolean(entry)} onClick={() => open({})}>
          {say(words.addFact)}
        </Button>
      </div>
      <Entries label={words.context} items={context} editor={editor}>
        {(fact, rowEditor) => (
          <Row
            key={fact.id}
            memory={memory}
            text={fact.text}
            deletion={{ question: words.confirmFact, mutation: { action: 'delete-context', id: fact.id } }}
            edit={{ open: entry ? undefined : () => open(fact) }}
          >
            {rowEditor}
          </Row>
        )}
      </Entries>
      {context.length === 0 && !entry && <Empty>{say(words.noContext)}</Empty>}
    </section>
  )
}

export function TaskHistory({ memory }: { memory: Memory }) {
  const say = useSay()
  const { history } = memory.view
  return (
    <section className="sp-stack" aria-label={say(words.history)}>
      <h3>{say(words.history)}</h3>
      <Entries label={words.history} items={history}>
        {({ id, task, requirements, date }) => (
          <Row
            key={id}
            memory={memory}
            text={task || say(words.untitled)}
            details={
              <details>
                <summary>{say(words.briefOf(date.slice(0, 10)))}</summary>
                <pre className="sp-code">{requirements}</pre>
              </details>
            }
            deletion={{ question: words.confirmTask, mutation: { action: 'delete-history', id } }}
          />
        )}
      </Entries>
      {history.length === 0 && <Empty>{say(words.noHistory)}</Empty>}
    </section>
  )
}

import { useSay } from '../context.tsx'
import { Badge } from '../controls.tsx'
import type { Coverage, DroppedNote, Unseen } from '../wire.gen.ts'
import { Quote } from './finding.tsx'
import { severities, sourceName, words } from './words.ts'

/** The changes that no advisor has seen, and the notes that were dropped for their evidence. */
export function CoverageView({ coverage: { unseen, dropped } }: { coverage: Coverage }) {
  const say = useSay()
  if (unseen.length === 0 && dropped.length === 0) return null
  return (
    <section className="sp-stack" aria-label={say(words.coverage)}>
      <h3>{say(words.coverage)}</h3>
      {unseen.map((files) => (
        <UnseenFiles key={files.cause.en} files={files} />
      ))}
      {dropped.length > 0 && (
        <details className="sp-box">
          <summary>{say(words.dropped(dropped.length))}</summary>
          <p className="sp-hint">{say(words.droppedWhy)}</p>
          {[...new Map(dropped.map((note) => [JSON.stringify(note), note]))].map(([key, note]) => (
            <Dropped key={key} note={note} />
          ))}
        </details>
      )}
    </section>
  )
}

function UnseenFiles({ files: { cause, count, paths, waiting } }: { files: Unseen }) {
  const say = useSay()
  return (
    <div className="sp-box">
      <p>{say(words.unseen(count, cause))}</p>
      {paths.length > 0 && <Quote evidence={{ quote: paths.join('\n') }} />}
      <p className="sp-hint">{say(waiting ? words.nextReview : words.onlyOnRequest)}</p>
    </div>
  )
}

function Dropped({ note: { severity, source, note, evidence } }: { note: DroppedNote }) {
  const say = useSay()
  return (
    <div className="sp-stack">
      <p className="sp-prose">
        <Badge>{say(severities[severity])}</Badge> <strong>{say(sourceName(source))}</strong> {note}
      </p>
      <Quote evidence={evidence} />
    </div>
  )
}

// The card in the conversation for each message that took findings to the agent.
import type { Finding } from '../wire.gen.ts'
import { FindingView } from './finding.tsx'
import { type SessionProps, useSession } from './session.ts'

interface LoggedEvent {
  type: string
  seq: number
  data?: { source?: { kind?: string; spotter?: { findings?: Finding[] } } }
}

interface NodeContext {
  key: string
  id: string
  state?: Finding[]
  start: { event: LoggedEvent; location: unknown }
}

const kind = 'spotter-findings'

function findingsIn({ type, data }: LoggedEvent): Finding[] | undefined {
  return type === 'user/message' && data?.source?.kind === 'dsh-spotter' ? data.source.spotter?.findings : undefined
}

/** Tells the host which events of its log get a card. */
export const cardDefinition = {
  kind,
  target: 'chat',
  match: (event: LoggedEvent) => (findingsIn(event) ? { id: String(event.seq), role: 'start' } : null),
  start: (_: unknown, { event }: { event: LoggedEvent }) => findingsIn(event),
  update: ({ state }: NodeContext) => state,
  buildViewNode: ({ key, id, state, start }: NodeContext) =>
    state
      ? {
          key,
          id,
          kind,
          target: 'chat',
          visibility: 'visible',
          groupTree: 'turn', // Newer hosts would otherwise fold the card away with the finished turn's work.
          anchorSeq: start.event.seq,
          location: start.location,
          data: state,
        }
      : null,
}

export function FindingsCard({ sessionId, node }: SessionProps & { node: { data: Finding[] } }) {
  const { findings, actions } = useSession(sessionId)
  return (
    <div className="sp sp-cards">
      {node.data.map((sent) => {
        // A card outlives its ledger, whose numbers may then be given out again.
        const now = findings.find(({ id, raised }) => id === sent.id && raised === sent.raised)
        return <FindingView key={sent.id} finding={now ?? sent} actions={now && actions} />
      })}
    </div>
  )
}

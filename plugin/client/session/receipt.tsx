import { useSay } from '../context.tsx'
import type { Receipt } from '../wire.gen.ts'
import { type SessionProps, useSession } from './session.ts'
import { words } from './words.ts'

/** The quiet line above the composer: what the latest turn changed, and what is known about it. */
export function ReceiptLine({ sessionId }: SessionProps) {
  const say = useSay()
  const { overview, fault, showDetails } = useSession(sessionId)
  if (fault || !overview?.receipt || !overview.showReceipt) return null // With the engine down, it may no longer be true.
  return (
    <section className="sp sp-receipt" aria-label={say(words.receipt)}>
      <button type="button" onClick={showDetails}>
        <strong>Spotter</strong>
        {overview.receipt.parts.map(({ tone, text }) => (
          <span key={text.en}>
            {' · '}
            <span data-tone={tone}>{say(text)}</span>
          </span>
        ))}
      </button>
    </section>
  )
}

/** The same, in the tab. */
export function ReceiptView({ receipt }: { receipt?: Receipt }) {
  const say = useSay()
  if (!receipt) return null
  return (
    <section className="sp-stack" aria-label={say(words.latestTurn)}>
      <h3>{say(words.latestTurn)}</h3>
      <ul className="sp-box sp-statements">
        {receipt.parts.map(({ tone, text }) => (
          <li key={text.en} className="sp-line">
            <i className="sp-dot" data-tone={tone} />
            {say(text)}
          </li>
        ))}
      </ul>
    </section>
  )
}

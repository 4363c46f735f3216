import { useSay } from '../context.tsx'
import { type SessionProps, useSession } from './session.ts'
import { words } from './words.ts'

/** The quiet line above the composer: what the latest turn changed, and what is known about it. */
export function ReceiptLine({ sessionId }: SessionProps) {
  const say = useSay()
  const { overview, fault, showDetails } = useSession(sessionId)
  if (fault || !overview?.receipt) return null // With the engine down, it may no longer be true.
  return (
    <section className="sp sp-receipt" aria-label={say(words.receipt)}>
      <button type="button" onClick={showDetails}>
        <strong>Spotter</strong>
        {overview.receipt.parts.map(({ tone, text }) => (
          <span key={text.en}>
            {' · '}
            <span data-receipt-tone={tone}>{say(text)}</span>
          </span>
        ))}
      </button>
    </section>
  )
}

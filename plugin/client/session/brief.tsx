import { useSay } from '../context.tsx'
import { Badge, Empty } from '../controls.tsx'
import type { Phrase } from '../settings.gen.ts'
import type { Overview } from '../wire.gen.ts'
import { words } from './words.ts'

export function BriefView({ overview: { brief, confirmed, gateClosed } }: { overview: Overview }) {
  const say = useSay()
  return (
    <section className="sp-stack" aria-label={say(words.brief)}>
      <div className="sp-line">
        <h3>{say(words.brief)}</h3>
        {brief && (
          <Badge tone={confirmed ? 'good' : 'warn'}>{say(confirmed ? words.confirmed : words.unconfirmed)}</Badge>
        )}
      </div>
      {brief ? (
        <div className="sp-box">
          <p className="sp-prose">{brief.requirements}</p>
          <dl className="sp-terms">
            <Part label={words.assumptions} items={brief.assumptions} as="span" />
            <Part label={words.paths} items={brief.paths} as="code" />
            <Part label={words.commands} items={brief.commands} as="code" />
            <Part label={words.preferences} items={brief.preferences} as="span" />
          </dl>
        </div>
      ) : (
        <Empty>{say(gateClosed ? words.awaitingBrief : words.noBrief)}</Empty>
      )}
    </section>
  )
}

function Part({ label, items, as: Item }: { label: Phrase; items?: string[]; as: 'span' | 'code' }) {
  const say = useSay()
  if (!items) return null
  return (
    <>
      <dt>{say(label)}</dt>
      <dd>
        {[...new Set(items)].map((item) => (
          <Item key={item}>{item}</Item>
        ))}
      </dd>
    </>
  )
}

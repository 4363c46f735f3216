import { useSay } from '../context.tsx'
import { Badge, Empty } from '../controls.tsx'
import type { AdvisorStatus, Overview, Usage } from '../wire.gen.ts'
import { figure } from '../words.ts'
import { activities, outcomes, words } from './words.ts'

const columns = [words.advisor, words.latest, words.reviews, words.cached, words.uncached, words.output]

export function AdvisorsTable({ overview: { advisors, usage } }: { overview: Overview }) {
  const say = useSay()
  return (
    <section className="sp-stack" aria-label={say(words.tokens)}>
      <h3>{say(words.tokens)}</h3>
      {advisors.length === 0 && usage.output === 0 ? (
        <Empty>{say(words.noReviews)}</Empty>
      ) : (
        <div className="sp-box sp-table">
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column.en} scope="col">
                    {say(column)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {advisors.map((advisor) => (
                <Row key={advisor.name} advisor={advisor} />
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row" colSpan={3}>
                  {say(words.total)}
                </th>
                <Tokens usage={usage} />
              </tr>
            </tfoot>
          </table>
        </div>
      )}
    </section>
  )
}

function Row({ advisor }: { advisor: AdvisorStatus }) {
  const say = useSay()
  const { name, route, counts, usage, paused, cause } = advisor
  const why = paused ?? cause
  return (
    <tr>
      <th scope="row">
        {name} <span className="sp-hint">{route.model}</span>
        {why && <p className="sp-hint">{say(why)}</p>}
      </th>
      <td data-label={say(words.latest)}>
        <Latest advisor={advisor} />
      </td>
      <td data-label={say(words.reviews)}>
        {figure(counts.clean + counts.findings + counts.unreadable + counts.failed)}
      </td>
      <Tokens usage={usage} />
    </tr>
  )
}

function Latest({ advisor: { reviewing, paused, outcome } }: { advisor: AdvisorStatus }) {
  const say = useSay()
  if (reviewing) return <Badge tone="info">{say(activities.reviewing)}</Badge>
  if (paused) return <Badge tone="warn">{say(words.paused)}</Badge>
  return outcome && <Badge tone={outcome === 'clean' ? 'good' : 'warn'}>{say(outcomes[outcome])}</Badge>
}

function Tokens({ usage }: { usage: Usage }) {
  const say = useSay()
  return (
    <>
      <td data-label={say(words.cached)}>{figure(usage.cached)}</td>
      <td data-label={say(words.uncached)}>{figure(usage.uncached)}</td>
      <td data-label={say(words.output)}>{figure(usage.output)}</td>
    </>
  )
}

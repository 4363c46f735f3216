// The pickers for provider, model and effort, from the host's catalogue.
import { type AriaAttributes, createContext, type ReactNode, useContext } from 'react'
import { useSay } from '../context.tsx'
import { type Choice, Loaded, Select } from '../controls.tsx'
import type { Draft } from '../drafts.ts'
import type { Phrase, Setting } from '../settings.gen.ts'
import { useWatched } from '../watched.ts'
import type { Provider } from '../wire.gen.ts'
import { lookUp } from '../words.ts'
import { withDependents } from './state.ts'
import { efforts, words } from './words.ts'

/** What ties a control to its label, help and error. */
export type Labelling = AriaAttributes & { id: string }

const Providers = createContext<Provider[]>([])
const catalogIntervalMs = 60_000

/** Loads the catalogue. The form does not wait for it, since a provider can be slow to list its models. */
export function Catalog({ children }: { children: ReactNode }) {
  const catalog = useWatched('catalog', {}, catalogIntervalMs)
  return (
    <Providers.Provider value={catalog.value ?? []}>
      {catalog.fault && <Loaded {...catalog}>{() => null}</Loaded>}
      {children}
    </Providers.Provider>
  )
}

export function RoutePicker({ setting, draft, ...labelling }: { setting: Setting; draft: Draft } & Labelling) {
  const say = useSay()
  const providers = useContext(Providers)
  const providerId = draft.value('provider')
  const modelId = String(draft.value('model'))
  const models = providers
    .filter(({ id }) => providerId === '' || id === providerId)
    .flatMap((provider) => provider.models.map((model) => ({ ...model, provider: provider.id })))
  const model = models.find(({ id }) => id === modelId)
  const named = (items: { id: string; name: string }[]) =>
    items.map(({ id, name }) => ({ value: id, label: name || id }))

  function choices(): [Phrase, Choice[]] {
    if (setting.type === 'provider')
      return [modelId.includes('/') ? words.asModelSays : words.inherit, named(providers)]
    if (setting.type === 'model') {
      const distinct = models.filter(({ id }, index) => models.findIndex((other) => other.id === id) === index)
      return [providerId ? words.firstModel : words.inherit, named(distinct)]
    }
    const levels = new Set((model ? [model] : models).flatMap((each) => each.efforts))
    return [words.modelDefault, [...levels].map((value) => ({ value, label: say(lookUp(efforts, value)) }))]
  }

  function pick(picked: string) {
    const changes = Object.fromEntries(withDependents(setting.name).map((name) => [name, '']))
    const owner = setting.type === 'model' && models.find(({ id }) => id === picked)?.provider
    draft.change({ ...changes, ...(owner && { provider: owner }), [setting.name]: picked })
  }

  const [blank, listed] = choices()
  const all = [{ value: '', label: say(blank) }, ...listed]
  return <Select {...labelling} value={String(draft.value(setting.name))} choices={all} onPick={pick} />
}

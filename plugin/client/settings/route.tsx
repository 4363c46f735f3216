// The pickers for provider, model and effort, from the host's catalogue.
import { createContext, type ReactNode, useContext } from 'react'
import { useLoad, useSay } from '../context.tsx'
import { type Choice, Loaded, Select } from '../controls.tsx'
import type { AdvisorsSettings } from '../settings.gen.ts'
import type { Provider } from '../wire.gen.ts'
import { lookUp } from '../words.ts'
import type { FieldProps, Labelling } from './field.tsx'
import { efforts, words } from './words.ts'

const route: string[] = ['provider', 'model', 'reasoningEffort'] satisfies (keyof AdvisorsSettings)[]

/** Names a setting and those that depend on it, which are cleared with it. */
export const routeFrom = (name: string): string[] => (route.includes(name) ? route.slice(route.indexOf(name)) : [name])

const Providers = createContext<Provider[]>([])

/** Loads the catalogue. The form does not wait for it, since a provider can be slow to list its models. */
export function Catalog({ children }: { children: ReactNode }) {
  const catalog = useLoad('catalog', {})
  return (
    <Providers.Provider value={catalog.result?.value ?? []}>
      {catalog.result?.fault && <Loaded {...catalog}>{() => null}</Loaded>}
      {children}
    </Providers.Provider>
  )
}

export function RoutePicker({ setting, draft, ...labelling }: FieldProps & Labelling) {
  const say = useSay()
  const providers = useContext(Providers)
  const provider = providers.find(({ id }) => id === draft.value('provider'))
  const named = (items: { id: string; name: string }[]) =>
    items.map(({ id, name }) => ({ value: id, label: name || id }))

  function choices(): [string, Choice[]] {
    if (setting.type === 'provider') return [say(words.inherit), named(providers)]
    if (setting.type === 'model')
      return [say(provider ? words.firstModel : words.inherit), named(provider?.models ?? [])]
    const possible = (provider ? [provider] : providers).flatMap(({ models }) => models)
    const model = possible.find(({ id }) => id === draft.value('model'))
    const levels = new Set((model ? [model] : possible).flatMap((each) => each.efforts))
    return [say(words.modelDefault), [...levels].map((value) => ({ value, label: say(lookUp(efforts, value)) }))]
  }

  const [blank, listed] = choices()
  const value = String(draft.value(setting.name))
  const cleared = Object.fromEntries(routeFrom(setting.name).map((name) => [name, '']))
  return (
    <Select
      {...labelling}
      value={value}
      choices={[{ value: '', label: blank }, ...listed]}
      disabled={listed.length === 0 && value === ''}
      onPick={(picked) => draft.change({ ...cleared, [setting.name]: picked })}
    />
  )
}

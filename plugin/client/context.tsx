// What every component of ours can reach, and the fence that keeps its faults from the host.
import { Component, createContext, type ReactNode, useCallback, useContext, useEffect, useState } from 'react'
import type { Api, Result } from './api.ts'
import type { Poller } from './session/poller.ts'
import type { Phrase } from './settings.gen.ts'
import type { Endpoints, Lang } from './wire.gen.ts'
import { words } from './words.ts'

export interface Services {
  api: Api
  poller: Poller
}

const ServicesContext = createContext<Services>(undefined as never)
const LangContext = createContext<Lang>('en')

export const useServices = () => useContext(ServicesContext)
export const useLang = () => useContext(LangContext)

/** Returns what puts a phrase into the page's language. */
export function useSay(): (phrase: Phrase) => string {
  const lang = useLang()
  return (phrase) => phrase[lang]
}

/** Asks the engine, and again when the input changes. The result is undefined until its answer comes. */
export function useLoad<Name extends keyof Endpoints>(endpoint: Name, input: Endpoints[Name]['input']) {
  const { api } = useServices()
  const request = JSON.stringify(input)
  const [answer, setAnswer] = useState<{ request: string; result: Result<Endpoints[Name]['output']> }>()
  const load = useCallback(() => {
    let wanted = true
    setAnswer(undefined)
    void api(endpoint, JSON.parse(request)).then((result) => wanted && setAnswer({ request, result }))
    return () => {
      wanted = false
    }
  }, [api, endpoint, request])
  useEffect(load, [load])
  return { result: answer?.request === request ? answer.result : undefined, retry: load }
}

interface RootProps {
  services: Services
  lang: Lang
  children: ReactNode
}

export class Root extends Component<RootProps, { broken: boolean }> {
  state = { broken: false }

  static getDerivedStateFromError = () => ({ broken: true })

  render() {
    const { services, lang, children } = this.props
    if (this.state.broken) {
      return (
        <button type="button" className="sp-link" onClick={() => this.setState({ broken: false })}>
          {words.broken[lang]} {words.retry[lang]}
        </button>
      )
    }
    return (
      <ServicesContext.Provider value={services}>
        <LangContext.Provider value={lang}>{children}</LangContext.Provider>
      </ServicesContext.Provider>
    )
  }
}

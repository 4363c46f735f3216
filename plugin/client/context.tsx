// What every component of ours can reach, and the fence that keeps its faults from the host.
import { Component, createContext, type ReactNode, useContext } from 'react'
import type { Api } from './api.ts'
import type { Poller } from './session/poller.ts'
import type { Phrase } from './settings.gen.ts'
import type { Lang } from './wire.gen.ts'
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

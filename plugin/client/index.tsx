// Spotter in dsh's web app. It draws what the engine says, and decides nothing.
import type { ComponentType } from 'react'
import { connect } from './api.ts'
import { Root } from './context.tsx'
import controlStyles from './controls.css'
import { guardFocus } from './focus.ts'
import type { Context, SlotProps } from './host.ts'
import narrowStyles from './narrow.css'
import preferenceStyles from './preferences/style.css'
import { cardDefinition, FindingsCard } from './session/card.tsx'
import { Chip } from './session/chip.tsx'
import dockStyles from './session/dock.css'
import { Dock } from './session/dock.tsx'
import { Poller } from './session/poller.ts'
import { ReceiptLine } from './session/receipt.tsx'
import { tabLabel } from './session/session.ts'
import sessionStyles from './session/style.css'
import { Tab } from './session/tab.tsx'
import { AdvisorsPage, ClarificationPage } from './settings/pages.tsx'
import settingsStyles from './settings/style.css'
import type { Phrase } from './settings.gen.ts'
import type { Lang } from './wire.gen.ts'
import { words } from './words.ts'

const namespace = 'dsh-spotter'

// A throw from `apply`, or a service here that the host lacks, would replace its whole page with an error.
export const inject = ['slots', 'connection', 'locale']

export function apply(ctx: Context): void {
  safely(() => {
    // The host's dictionary serves only to tell which language is in force.
    ctx.effect(() => ctx.locale.register(namespace, { en: { lang: 'en' }, zh: { lang: 'zh' } }))
    ctx.effect(addStyles)
    ctx.effect(guardFocus)
    fillSlots(ctx)
    // Hosts differ in which of these two they have.
    ctx.inject(['conversationEvents'], (c) => safely(() => c.conversationEvents.register(cardDefinition)))
    ctx.inject(['uiConversation'], (c) => safely(() => c.uiConversation.events.register(cardDefinition)))
  })
}

function fillSlots(ctx: Context): void {
  const api = connect(ctx.connection.rpc)
  const services = { api, poller: new Poller(api) }
  const langOf = (t: SlotProps['t']): Lang => (t('lang') === 'zh' ? 'zh' : 'en')
  const label = (phrase: Phrase) => () => phrase[langOf(ctx.locale.bind(namespace))]

  function put<Props>(name: string, options: object, View: ComponentType<Props>) {
    const Fenced = (props: Props & SlotProps) => (
      <Root services={services} lang={langOf(props.t)}>
        <View {...props} />
      </Root>
    )
    ctx.slots.inject(name, () => ctx.slots.register({ name, locale: namespace, ...options }, Fenced))
  }

  put('settings.section', { id: 'advisors', order: 65, label: label(words.advisors) }, AdvisorsPage)
  put('settings.section', { id: 'clarification', order: 66, label: label(words.clarification) }, ClarificationPage)
  put('conversation.input.left', { id: 'spotter', order: 50 }, Chip)
  put('conversation.input.dock', { id: 'spotter' }, Dock)
  put('conversation.input.dock', { id: 'spotter-receipt' }, ReceiptLine)
  put('conversation.view', { id: 'spotter', order: 50, label: () => tabLabel }, Tab)
  put('conversation.chat.node', { key: cardDefinition.kind }, FindingsCard)
}

function addStyles(): () => void {
  const style = document.createElement('style')
  style.textContent = controlStyles + settingsStyles + preferenceStyles + sessionStyles + dockStyles + narrowStyles
  document.head.append(style)
  return () => style.remove()
}

function safely(action: () => unknown): void {
  try {
    action()
  } catch (error) {
    console.error('Spotter could not add its pages:', error)
  }
}

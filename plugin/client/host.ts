// The part of dsh's web app that the client uses.
import type { ComponentType } from 'react'

export interface Rpc {
  call(
    channel: string,
    endpoint: string,
    payload: object,
    signal: AbortSignal,
  ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
}

/** What the host gives every component in a slot. */
export interface SlotProps {
  t(key: string): string
  useSessions<T>(select: (sessions: { current?: string }) => T): T
}

/** Turns events of the session log into nodes of the conversation. */
interface NodeRegistry {
  register(definition: object): unknown
}

export interface Context {
  connection: { rpc: Rpc }
  locale: {
    register(namespace: string, dictionaries: object): () => void
    bind(namespace: string): SlotProps['t']
  }
  slots: {
    inject(name: string, register: () => unknown): void
    register<Props>(options: object, component: ComponentType<Props>): unknown
  }
  conversationEvents: NodeRegistry
  uiConversation: { events: NodeRegistry }
  effect(start: () => () => void): void
  inject(services: string[], apply: (ctx: Context) => void): void
}

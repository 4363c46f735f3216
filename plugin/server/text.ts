// The little that the plugin has to say for itself, when the engine cannot.

export type Lang = 'en' | 'zh'
export type Phrase = Record<Lang, string>

export const engineDown = (cause: string): Phrase => ({
  en: `The engine failed (${cause}). Spotter restarts it; what the agent does meanwhile is not watched.`,
  zh: `引擎出现故障（${cause}）。Spotter 会重启它；在此期间 agent 的操作不受监督。`,
})

export const stillHeld: Phrase = {
  en: 'Spotter holds changes until the user confirms a brief, and its engine is not answering. Tell the user, and stop.',
  zh: '在用户确认需求之前，Spotter 会拦下所有改动，而它的引擎目前没有响应。请告知用户，然后停止。',
}

export const notStarted = (cause: string): Phrase => ({
  en: `Spotter could not start in this dsh (${cause}). Nothing is watched or held. Run \`spotter doctor\`.`,
  zh: `Spotter 无法在此 dsh 中启动（${cause}）。当前没有任何监督或拦截。请运行 \`spotter doctor\`。`,
})

export const variablesIgnored = (names: string[]): string =>
  `A project's .env cannot set ${names.join(', ')}. If you meant it, export it, or put it in the .env of dsh's home.`

/** Writes one line on dsh's terminal. */
export function print(line: string): void {
  const prefix = /^Spotter[:：]/.test(line) ? '' : 'spotter: ' // The receipt has its own.
  process.stderr.write(`${prefix}${line.replace(/\p{Cc}+/gu, ' ')}\n`)
}

// What the pages say for themselves. Settings, errors and notices are worded by the engine.
import type { Phrase } from './settings.gen.ts'

export const both = (en: string, zh: string): Phrase => ({ en, zh })

/** Writes a number with separators, which both languages place alike. */
export const figure = (n: number): string => n.toLocaleString('en')

/** Words a table's entry, or shows a key that it lacks as it is. */
export const lookUp = (table: Record<string, Phrase>, key: string): Phrase =>
  (Object.hasOwn(table, key) && table[key]) || both(key, key)

export const words = {
  advisors: both('Advisors', '顾问'),
  clarification: both('Clarification', '需求澄清'),
  loading: both('Loading…', '正在载入…'),
  retry: both('Try again', '重试'),
  save: both('Save', '保存'),
  cancel: both('Cancel', '取消'),
  close: both('Close', '关闭'),
  unsaved: both('Unsaved', '未保存'),
  storedIn: both('Saved in', '保存位置'),
  changedElsewhere: (value: string) =>
    value
      ? both(`Changed elsewhere to: ${value}`, `已在别处改为：${value}`)
      : both('Cleared elsewhere.', '已在别处被清空。'),
  keepMine: both('Keep mine', '保留我的'),
  takeTheirs: both('Take theirs', '采用别处的'),
  workspace: both('Workspace', '工作区'),
  showMore: (left: number) => both(`Show more (${figure(left)} left)`, `显示更多（还有 ${figure(left)} 条）`),
  unreachable: (cause: string) => both(`Spotter cannot be reached (${cause}).`, `无法连接 Spotter（${cause}）。`),
  broken: both('Spotter could not draw this part of the page.', 'Spotter 无法显示这部分内容。'),
}

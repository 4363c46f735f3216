import type { Phrase } from '../settings.gen.ts'
import { both, figure } from '../words.ts'

export const sources: Record<string, Phrase> = {
  user: both('Added by you', '手动添加'),
  learned: both('Learned', '确认时记住'),
  legacy: both('Imported', '旧版导入'),
}

/** The stored tag stays as dsh-grill-first writes it. */
export const knownTags: Record<string, Phrase> = { 用户确认: both('confirmed', '用户确认') }

const preferences = (n: number) => (n === 1 ? '1 preference' : `${figure(n)} preferences`)

export const words = {
  scope: both('Scope', '范围'),
  global: both('All projects', '所有项目'),
  filter: both('Filter by text, tag or source', '按内容、标签或来源筛选'),
  add: both('Add', '添加'),
  list: both('Preferences', '偏好'),
  count: (n: number) => both(preferences(n), `共 ${figure(n)} 条`),
  matching: (n: number, all: number) =>
    both(`${figure(n)} of ${preferences(all)}`, `筛选出 ${figure(n)} 条，共 ${figure(all)} 条`),
  none: both(
    'No preferences yet. Add one, or confirm one with a brief, and the agent will follow it.',
    '还没有偏好。手动添加，或在确认需求清单时记住，agent 就会遵守。',
  ),
  noMatch: both('No preference matches.', '没有符合条件的偏好。'),

  enableAll: both('Enable these', '批量启用'),
  disableAll: both('Disable these', '批量停用'),
  deleteAll: both('Delete these', '批量删除'),
  edit: both('Edit', '编辑'),
  delete: both('Delete', '删除'),
  enabled: both('Enabled', '启用'),
  confirm: (n: number) =>
    both(`Delete ${preferences(n)}? This cannot be undone.`, `删除 ${figure(n)} 条偏好？此操作无法撤销。`),
  confirmFact: both(
    'Delete this from the project context? This cannot be undone.',
    '从项目背景中删除这一条？此操作无法撤销。',
  ),
  confirmed: both('Yes, delete', '确认删除'),
  done: (n: number, all: number) =>
    both(`${figure(n)} of ${figure(all)} done.`, `已完成 ${figure(n)} / ${figure(all)} 条。`),
  conflict: both(
    'The preferences were changed elsewhere. The list now shows them; check it and try again.',
    '偏好已在别处被修改。列表已更新，请核对后再试。',
  ),

  editor: both('Preference editor', '偏好编辑器'),
  text: both('Preference', '偏好内容'),
  tags: both('Tags, divided by commas', '标签（用逗号分隔）'),
  editConflict: both(
    'Not saved: the preferences were changed elsewhere. The list now shows them, and your text is kept. Save again to apply it.',
    '未保存：偏好已在别处被修改。列表已更新，你输入的内容仍在，再次保存即可应用。',
  ),
  deletedElsewhere: both(
    'This preference was deleted elsewhere. Your text is kept, and saving adds it as a new one.',
    '这条偏好已在别处被删除。你输入的内容仍在，保存会将它添加为新偏好。',
  ),

  context: both('Project context', '项目背景'),
  noContext: both('Nothing yet. It grows from the briefs that you confirm.', '暂无内容。它来自你确认过的需求清单。'),
  storedIn: both('Saved in', '保存位置'),
}

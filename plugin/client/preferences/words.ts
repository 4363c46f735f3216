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

const done = (n: number, all: number) =>
  both(`${figure(n)} of ${figure(all)} done.`, `已完成 ${figure(n)} / ${figure(all)} 条。`)

export const words = {
  globalHint: both(
    'Standing wishes, such as "use pnpm". Choose a workspace for its own, with its context and task history.',
    '长期有效的要求，例如“使用 pnpm”。选择某个工作区，可查看它自己的偏好、项目背景和任务历史。',
  ),
  projectHint: both(
    'These apply in this workspace, besides those for all projects.',
    '这些内容适用于此工作区，与“所有项目”的偏好同时生效。',
  ),
  scope: both('Scope', '范围'),
  global: both('All projects', '所有项目'),
  filter: both('Filter by text, tag or source', '按内容、标签或来源筛选'),
  add: both('Add', '添加'),
  list: both('Preferences', '偏好'),
  count: (n: number) => both(preferences(n), `共 ${figure(n)} 条`),
  matching: (n: number, all: number) =>
    both(`${figure(n)} of ${preferences(all)}`, `筛选出 ${figure(n)} 条，共 ${figure(all)} 条`),
  none: both(
    'No preferences yet. Add one, or confirm one with a brief, and the agent is told of it.',
    '还没有偏好。手动添加，或在确认需求清单时记住，agent 就会得知。',
  ),
  noneUnused: both('No preferences yet.', '还没有偏好。'),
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
    'Delete this from the project context? If it came from a brief, that goes from the task history too. This cannot be undone.',
    '从项目背景中删除这一条？如果它来自某份需求清单，该清单也会从任务历史中删除。此操作无法撤销。',
  ),
  confirmTask: both(
    'Delete this task and its brief? What the project context took from it goes too. This cannot be undone.',
    '删除这个任务及其需求清单？项目背景中来自它的内容也会一并删除。此操作无法撤销。',
  ),
  confirmed: both('Yes, delete', '确认删除'),
  done,
  stopped: (n: number, all: number, cause: Phrase) =>
    all === 1
      ? both(`Not done: ${cause.en}`, `未完成：${cause.zh}`)
      : both(`${done(n, all).en} ${cause.en}`, `${done(n, all).zh}${cause.zh}`),

  editor: both('Preference editor', '偏好编辑器'),
  text: both('Preference', '偏好内容'),
  tags: both('Tags, divided by commas', '标签（用逗号分隔）'),
  ruleHelp: both(
    'Optional: name a command or a path, and the agent needs your approval for it.',
    '可选：填写命令或路径后，agent 涉及它们时需要先得到你的批准。',
  ),
  command: both('Ask before a command that starts with', '运行以此开头的命令前先询问'),
  path: both('Ask before a change to a path that matches', '改动匹配此模式的路径前先询问'),
  holdsCommand: both('Rule: ask before running', '规则：运行前先询问'),
  holdsPath: both('Rule: ask before changing', '规则：改动前先询问'),
  deletedElsewhere: both(
    'This was deleted elsewhere, or replaced. Your text is kept, and saving adds it as a new entry.',
    '这一条已在别处被删除或替换。你输入的内容仍在，保存会将它添加为新的一条。',
  ),

  context: both('Project context', '项目背景'),
  addFact: both('Add context', '添加背景'),
  contextEditor: both('Context editor', '背景编辑器'),
  fact: both('What the agent should know about this project', 'agent 应当了解的项目情况'),
  noContext: both(
    'Nothing yet. It holds facts about the project: those that you add, and the start of each brief that you confirm.',
    '暂无内容。这里保存项目的情况：你手动添加的，以及你确认过的每份需求清单的开头。',
  ),

  history: both('Task history', '任务历史'),
  untitled: both('A task with no title', '未命名的任务'),
  briefOf: (date: string) => both(date ? `Brief of ${date}` : 'Brief', date ? `${date} 的需求清单` : '需求清单'),
  noHistory: both('No brief has been saved for this project.', '本项目还没有保存过需求清单。'),
}

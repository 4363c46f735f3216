import type { Origin, Phrase } from '../settings.gen.ts'
import { both } from '../words.ts'

export const origins: Record<Origin, Phrase> = {
  default: both('Default', '默认值'),
  row: both('From the dsh profile', '来自 dsh profile'),
  file: both('From your settings file', '来自你的设置文件'),
}

export const efforts: Record<string, Phrase> = {
  off: both('Off', '关闭'),
  minimal: both('Minimal', '最低'),
  low: both('Low', '低'),
  medium: both('Medium', '中'),
  high: both('High', '高'),
  max: both('Max', '最高'),
}

export const sources: Record<string, Phrase> = {
  'built-in': both('Built in', '内置'),
  settings: both('From the settings', '来自设置'),
}

export const words = {
  advisorsIntro: both(
    "Checks and reviewer models that watch the agent's work, and correct it.",
    '由规则检查和审阅模型关注 agent 的工作，并及时纠正。',
  ),
  clarificationIntro: both(
    'Questions before a vague task, and a brief that you confirm.',
    '任务不明确时先追问，由你确认需求清单后再开工。',
  ),
  settings: both('Settings', '设置'),
  roster: both('Roster', '名册'),
  preferences: both('Preferences', '偏好'),

  discard: both('Discard', '放弃修改'),
  reset: both('Reset', '重置'),
  resetOne: (label: string) => both(`Reset ${label}`, `重置${label}`),
  unsaved: both('Unsaved', '未保存'),
  changes: (n: number) => both(n === 1 ? '1 unsaved change' : `${n} unsaved changes`, `${n} 项修改未保存`),
  saved: both('Saved, and in force now.', '已保存，立即生效。'),
  invalid: both('Nothing was saved. Correct the marked fields.', '未保存，请修正标出的设置项。'),
  conflict: both(
    'Not saved: these settings were changed elsewhere. The page now shows them, with your edits on top. Save again to apply yours.',
    '未保存：设置已在别处被修改。页面已更新并保留了你的修改，再次保存即可应用。',
  ),
  resetConflict: both(
    'Not reset: these settings were changed elsewhere. The page now shows them.',
    '未重置：设置已在别处被修改，页面已更新。',
  ),
  savedElsewhere: (value: string) => both(`Saved elsewhere as: ${value}`, `别处已保存为：${value}`),
  storedIn: both('Saved in', '保存位置'),
  inFileOnly: (n: number) => both(`${n} set. Edit them in the file.`, `已设 ${n} 项，请在文件中编辑`),
  noneInFile: both('None', '无'),
  inherit: both('Same as the agent', '沿用主 agent'),
  firstModel: both('Automatic', '自动'),
  modelDefault: both("Model's default", '模型默认'),

  anyWorkspace: both('Outside any workspace', '不在任何工作区'),
  inForce: both('Advisors in force', '当前生效的顾问'),
  off: both('Off', '已停用'),
  tools: (names: string[]) => both(`Tools: ${names.join(', ') || 'none'}`, `工具：${names.join('、') || '无'}`),
  instructions: both('Instructions', '指导'),
  guidance: both('Guidance files', '指导文件'),
  noGuidance: both(
    'None. Write an ADVISORS.md to tell the advisors what matters.',
    '暂无。可编写 ADVISORS.md，告诉顾问该关注什么。',
  ),
  noAdvisors: both('No advisor is in force.', '当前没有生效的顾问。'),
  rosterHint: both(
    'To change the roster, edit WATCHDOG.yml or ADVISORS.yml.',
    '要修改名册，请编辑 WATCHDOG.yml 或 ADVISORS.yml。',
  ),
}

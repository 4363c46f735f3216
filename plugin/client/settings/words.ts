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
    "Spotter watches the agent's work in two ways. Checks are fixed rules that cost no tokens. Advisors are models that review the work and send the agent what they find.",
    'Spotter 用两种方式关注 agent 的工作：规则检查是固定的规则，不消耗 token；顾问是审阅工作的模型，会把发现的问题发给 agent。',
  ),
  clarificationIntro: both(
    'When a task is vague, the agent first asks you a few questions. It then writes a brief, a short statement of what it will do, for you to confirm.',
    '任务模糊时，agent 会先问你几个问题，再写一份需求清单（简述它要做什么）请你确认。',
  ),
  settings: both('Settings', '设置'),
  roster: both('Roster', '名册'),
  preferences: both('Preferences', '偏好'),

  discard: both('Discard', '放弃修改'),
  reset: both('Reset', '重置'),
  resetOne: (label: string) => both(`Reset ${label}`, `重置${label}`),
  willReset: both('Reset when you save', '保存后重置'),
  saving: both('Saving…', '正在保存…'),
  changes: (n: number) => both(n === 1 ? '1 unsaved change' : `${n} unsaved changes`, `${n} 项修改未保存`),
  saved: both('Saved, and in force now.', '已保存，立即生效。'),
  savedForLater: both('Saved. It applies once the profile turns this on.', '已保存，待 profile 启用此功能后生效。'),
  invalid: both('Nothing was saved. Correct the marked fields.', '未保存，请修正标出的设置项。'),
  conflict: both(
    'Not saved: a setting that you edited was changed elsewhere. Choose which value to keep.',
    '未保存：你修改的设置已在别处被改动，请选择保留哪一个。',
  ),
  rowOff: both(
    'This is turned off in the dsh profile, whatever is set here. Enable its row in cordis.patch.yml to use it.',
    '此功能已在 dsh profile 中停用，这里的设置不会生效。如需使用，请在 cordis.patch.yml 中启用对应条目。',
  ),
  more: both('More settings', '更多设置'),
  changed: (n: number) => both(`${n} changed`, `${n} 项已自定义`),
  oneALine: both('One on each line.', '每行一条。'),
  inFileOnly: (names: string[]) =>
    both(`Set only in that file: ${names.join(', ')}`, `只能在该文件中设置：${names.join('、')}`),
  asModelSays: both('As the model says', '由模型指定'),
  inherit: both('Same as the agent', '沿用主 agent'),
  firstModel: both('Automatic', '自动'),
  modelDefault: both("Model's default", '模型默认'),

  anyWorkspace: both('Outside any workspace', '不在任何工作区'),
  inForce: both('Advisors in force', '当前生效的顾问'),
  faulty: both('Advisors that need correcting', '需要修正的顾问'),
  switchedOff: both('Advisors that are off', '已停用的顾问'),
  on: both('On', '开启'),
  off: both('Off', '关闭'),
  tools: (names: string[]) => both(`Tools: ${names.join(', ') || 'none'}`, `工具：${names.join('、') || '无'}`),
  instructions: both('Instructions', '指导'),
  guidance: both('Guidance files', '指导文件'),
  noGuidance: both(
    'None. Write an ADVISORS.md to tell the advisors what matters.',
    '暂无。可编写 ADVISORS.md，告诉顾问该关注什么。',
  ),
  noAdvisors: both('No advisor is in force.', '当前没有生效的顾问。'),
  rosterHint: both(
    'The roster is who reviews. To change it, edit WATCHDOG.yml or ADVISORS.yml; a session takes that up with your next message.',
    '名册决定由谁审阅。要修改，请编辑 WATCHDOG.yml 或 ADVISORS.yml，会话从你的下一条消息起采用。',
  ),
}

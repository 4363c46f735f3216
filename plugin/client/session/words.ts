import type { Phrase } from '../settings.gen.ts'
import type { Activity, Delivery, Outcome, Severity, State } from '../wire.gen.ts'
import { both, figure } from '../words.ts'

export const activities: Record<Activity, Phrase> = {
  off: both('Off', '已关闭'),
  watching: both('Watching', '关注中'),
  recording: both('Recording only', '仅记录'),
  reviewing: both('Reviewing', '审阅中'),
  unreviewed: both('Not reviewed', '未能审阅'),
}

export const explanations: Record<Activity, Phrase> = {
  off: both('Nothing in this session is checked or reviewed.', '本会话不做任何检查或审阅。'),
  watching: both("The agent's work is checked and reviewed.", 'agent 的工作会得到检查和审阅。'),
  recording: both('Findings are shown to you, and the agent is sent none.', '问题只向你展示，不发给 agent。'),
  reviewing: both("The advisors are reading the agent's work.", '顾问正在查看 agent 的工作。'),
  unreviewed: both('Some of the work has not been reviewed.', '部分工作未得到审阅。'),
}

export const severities: Record<Severity, Phrase> = {
  nit: both('Nit', '建议'),
  concern: both('Concern', '疑虑'),
  blocker: both('Blocker', '阻断'),
}

export const states: Record<State, Phrase> = {
  open: both('Open', '未解决'),
  changed: both('Changed, not confirmed fixed', '已改动，未确认修复'),
  fixed: both('Fixed', '已修复'),
  stale: both('Stale', '已过时'),
  dismissed: both('Dismissed', '已忽略'),
}

export const deliveries: Record<Delivery, Phrase> = {
  waiting: both('Not yet sent to the agent', '尚未发给 agent'),
  sent: both('Sent to the agent', '已发给 agent'),
  withheld: both('Shown to you only', '仅向你展示'),
  inherited: both('Raised in another session', '由其他会话提出'),
}

export const outcomes: Record<Outcome, Phrase> = {
  clean: both('Clean', '无问题'),
  findings: both('Findings', '有问题'),
  'not-reviewed': activities.unreviewed,
}

export const checks: Record<string, Phrase> = {
  'check:unproven-claim': both('Check: unproven claim', '规则检查：结论缺少依据'),
  'check:weakened-test': both('Check: weakened test', '规则检查：测试被削弱'),
  'check:placeholder': both('Check: placeholder', '规则检查：代码被占位注释取代'),
  'check:loop': both('Check: loop', '规则检查：原地打转'),
  'check:secret': both('Check: secret', '规则检查：密钥泄露'),
  'check:off-brief': both('Check: off the brief', '规则检查：偏离需求'),
}

export const words = {
  onByDefault: both(
    'On, as in the settings. Click to turn it off for this session.',
    '已开启（跟随设置）。点击可在本会话中关闭。',
  ),
  offByDefault: both(
    'Off, as in the settings. Click to turn it on for this session.',
    '已关闭（跟随设置）。点击可在本会话中开启。',
  ),
  onHere: both(
    'On for this session only. Click to follow the settings again.',
    '仅在本会话中开启。点击可恢复跟随设置。',
  ),
  offHere: both(
    'Off for this session only. Click to follow the settings again.',
    '仅在本会话中关闭。点击可恢复跟随设置。',
  ),
  absent: both(
    "Waiting for dsh to open this session. A subagent's findings are in its parent session.",
    '正在等待 dsh 打开本会话。子 agent 的问题记录在它的父会话中。',
  ),
  unavailable: both('Unavailable', '不可用'),
  open: (n: number) => both(`${figure(n)} open`, `${figure(n)} 条未解决`),

  receipt: both("Spotter's receipt", 'Spotter 的回执'),
  notices: both("Spotter's notices", 'Spotter 的通知'),
  moreNotices: (n: number) => both(`${n} more`, `另有 ${n} 条`),
  closeAll: both('Close all', '全部关闭'),

  finding: (id: string) => both(`Finding #${id}`, `问题 #${id}`),
  dismiss: both('Dismiss', '忽略'),
  dismissHow: both('It will not be raised again in this project.', '本项目中不会再提出这个问题。'),
  reviewNow: both('Review now', '立即审阅'),
  findings: both('Findings', '问题'),
  show: both('Findings to show', '要显示的问题'),
  all: both('All', '全部'),
  noFindings: both('No findings.', '没有发现问题。'),
  noneSuch: both('No finding is in this state.', '没有处于此状态的问题。'),

  brief: both('Brief', '需求清单'),
  confirmed: both('Confirmed', '已确认'),
  unconfirmed: both('Not confirmed', '未确认'),
  noBrief: both('No brief. A clear task needs none.', '没有需求清单。任务明确时不需要。'),
  awaitingBrief: both('The task is vague, and no brief is confirmed yet.', '任务不够明确，需求清单尚未确认。'),
  assumptions: both('Assumptions', '假设'),
  paths: both('Paths in scope', '改动范围'),
  commands: both('Must pass', '必须通过'),
  preferences: both('Preferences', '偏好'),

  tokens: both('Advisors and tokens', '顾问与 token'),
  noReviews: both('No review has run yet.', '还没有进行过审阅。'),
  advisor: both('Advisor', '顾问'),
  latest: both('Latest review', '最近一次'),
  reviews: both('Reviews', '审阅次数'),
  cached: both('Cached', '缓存'),
  uncached: both('Uncached', '未缓存'),
  output: both('Output', '输出'),
  paused: both('Paused', '已暂停'),
  total: both('Total, with second opinions', '合计（含模型复核）'),
}

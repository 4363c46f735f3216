import type { Phrase } from '../settings.gen.ts'
import type { Activity, Delivery, Outcome, Severity, State } from '../wire.gen.ts'
import { both, figure, lookUp } from '../words.ts'

export const activities: Record<Activity, Phrase> = {
  off: both('Off', '已关闭'),
  watching: both('Watching', '关注中'),
  recording: both('Recording only', '仅记录'),
  reviewing: both('Reviewing', '审阅中'),
  unreviewed: both('Not reviewed', '未能审阅'),
}

export const explanations: Record<Activity, Phrase> = {
  off: both('Nothing in this session is checked or reviewed.', '本会话不做任何检查或审阅。'),
  watching: both("Spotter is watching the agent's work.", 'Spotter 正在关注 agent 的工作。'),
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
  changed: both('Changed', '已改动'),
  fixed: both('Fixed', '已修复'),
  stale: both('Stale', '已过时'),
  dismissed: both('Dismissed', '已忽略'),
}

export const stateHelp: Record<Exclude<State, 'open'>, Phrase> = {
  changed: both(
    'The quoted code is gone, and nobody has confirmed a cure',
    '引用的代码已不在，但还没有人确认问题已解决',
  ),
  fixed: both('The cure was seen', '已确认修复'),
  stale: both('The quoted code was gone before the agent heard of it', 'agent 得知之前，引用的代码就已不在'),
  dismissed: both('Not raised again in this project', '本项目中不再提出'),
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

const checks: Record<string, Phrase> = {
  'check:unproven-claim': both('Check: unproven claim', '规则检查：结论缺少依据'),
  'check:weakened-test': both('Check: weakened test', '规则检查：测试被削弱'),
  'check:placeholder': both('Check: placeholder', '规则检查：代码被占位注释取代'),
  'check:ci': both('Check: CI', '规则检查：CI'),
  'check:loop': both('Check: loop', '规则检查：原地打转'),
  'check:secret': both('Check: secret', '规则检查：密钥泄露'),
  'check:off-brief': both('Check: off the brief', '规则检查：偏离需求'),
}

/** Names an advisor or a check. */
export const sourceName = (source: string): Phrase =>
  source.startsWith('check:') && !Object.hasOwn(checks, source)
    ? both(source.replace('check:', 'Check: '), source.replace('check:', '规则检查：'))
    : lookUp(checks, source)

function files(n: number): Phrase {
  if (n === 0) return both('some files', '部分文件')
  return both(n === 1 ? '1 file' : `${figure(n)} files`, `${figure(n)} 个文件`)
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
  moreNotices: (n: number) => both(`Show ${n} more`, `显示另外 ${n} 条`),
  fewerNotices: both('Show fewer', '收起'),
  closeAll: both('Close all', '全部关闭'),

  finding: (id: string) => both(`Finding #${id}`, `问题 #${id}`),
  dismiss: both('Dismiss', '忽略'),
  dismissHow: both('It will not be raised again in this project.', '本项目中不会再提出这个问题。'),
  reopen: both('Reopen', '重新打开'),
  reopenHow: both('Undoes the dismissal.', '撤销忽略。'),
  addReason: both('Add a reason', '填写理由'),
  changeReason: both('Change the reason', '修改理由'),
  reasonLabel: both('Reason', '理由'),
  reason: (reason: string) => both(`Reason: ${reason}`, `理由：${reason}`),
  fixedBy: (who: Phrase) => both(`Confirmed by ${who.en}`, `确认者：${who.zh}`),
  reviewNow: both('Review now', '立即审阅'),
  findings: both('Findings', '问题'),
  show: both('Findings to show', '要显示的问题'),
  all: both('All', '全部'),
  noFindings: both('No findings.', '没有发现问题。'),
  noneSuch: both('No finding is in this state.', '没有处于此状态的问题。'),

  latestTurn: both('Latest turn', '最近一轮'),
  coverage: both('Gaps in the review', '审阅的缺口'),
  unseen: (n: number, cause: Phrase) =>
    both(`No advisor has seen changes to ${files(n).en}: ${cause.en}`, `${files(n).zh}的改动没有顾问看过：${cause.zh}`),
  nextReview: both('The next review reads them.', '下一次审阅会读取它们。'),
  onlyOnRequest: both(
    'They stay unreviewed unless you ask with "Review now", while Spotter is on.',
    '除非你在 Spotter 开启时点击“立即审阅”，否则它们不会被审阅。',
  ),
  dropped: (n: number) => both(n === 1 ? '1 dropped note' : `${n} dropped notes`, `${n} 条意见被丢弃`),
  droppedWhy: both(
    'What these quote was found neither in the session nor in the files, so the agent was not told. Only the latest are kept.',
    '这些意见引用的内容在会话和文件中都找不到，因此没有发给 agent。只保留最近的几条。',
  ),

  brief: both('Brief', '需求清单'),
  confirmed: both('Confirmed', '已确认'),
  unconfirmed: both('Not confirmed', '未确认'),
  noBrief: both(
    'No brief. The agent writes one for you to confirm when a task is vague.',
    '没有需求清单。任务模糊时，agent 才会写一份请你确认。',
  ),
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

package text

// Findings, as the user handles them.
var (
	StateChanged     = Phrase{"changed: its code is gone, and no cure is confirmed", "changed：所引代码已不在，但尚未确认修复"}
	StateFixedBy     = Phrase{"fixed, as seen by %s", "fixed：由 %s 确认"}
	FindingDismissed = Phrase{"Finding #%s is dismissed for this repository: %s", "问题 #%s 已在本仓库中忽略：%s"}
	FindingReopened  = Phrase{"Finding #%s is reopened: %s", "问题 #%s 已重新打开：%s"}
	NoSuchFinding    = Phrase{"This work tree has no finding #%s.", "本工作树中没有问题 #%s。"}
	NotDismissed     = Phrase{"Finding #%s is %s, not dismissed, so there is nothing to undo.", "问题 #%s 的状态是 %s，并未被忽略，无需撤销。"}
	NoOpenFindings   = Phrase{"No open findings.", "没有未解决的问题。"}
	MoreFindings     = Phrase{"… and %d older ones; `spotter findings` in a terminal lists all.", "……另有 %d 条较早的问题，可在终端用 `spotter findings` 查看全部。"}
	ChangedFindings  = Phrase{"Changed, with no cure confirmed: %s", "代码已变但尚未确认修复：%s"}
	InheritedFinding = Phrase{"earlier work left findings open here (%d), among them #%s %s", "之前的工作在这里留下了 %d 条未解决的问题，其中有 #%s %s"}
	OpenElsewhere    = Phrase{"%d more findings are open in this work tree; `spotter findings` lists them", "本工作树中另有 %d 条未解决的问题，可用 `spotter findings` 查看"}
	SessionElsewhere = Phrase{"this session and its findings belong to %s", "该会话及其问题属于 %s"}
	LedgerUnwritable = Phrase{"these findings are not kept, so their numbers cannot be dismissed: %v", "这些问题未被保存，因此无法按编号忽略：%v"}
	SettledFindings  = Phrase{"Raised, and settled later in the session:", "曾被提出、随后在会话中了结的问题："}
	NumbersOfReport  = Phrase{"These numbers belong to this report, not to `spotter findings`.", "这些编号只属于本报告，与 `spotter findings` 无关。"}
	DroppedNote      = Phrase{"Dropped, as its quote was found nowhere: [%s] %s: %s (%s)", "因找不到所引内容而被丢弃：[%s] %s：%s（%s）"}
)

// Chat commands.
var (
	CommandHelp = Phrase{
		`Spotter's commands. Type "%s" before each:
  status               how this session stands
  review               review now whatever no advisor has seen
  findings [all]       the open findings, or those in every state
  dismiss ID [reason]  close a finding for this repository
  reopen ID            undo a dismissal
  brief                show the brief; "brief set TEXT", "brief file PATH" and "brief end" change it
  remember [RULE]      save a rule, or the one on offer; "remember everywhere" is for all repositories
  on, off              checks and reviews in this session`,
		`Spotter 的命令。在每条前输入 “%s”：
  status               本会话的状态
  review               立即审阅顾问还没看过的内容
  findings [all]       未解决的问题，或所有状态的问题
  dismiss ID [理由]    在本仓库中忽略一个问题
  reopen ID            撤销忽略
  brief                显示需求清单；可用 “brief set 内容”、“brief file 路径”、“brief end” 修改
  remember [规则]      保存一条规则，或刚才提议的那条；“remember everywhere” 对所有项目生效
  on, off              开关本会话的检查和审阅`,
	}
	CommandUsage = Phrase{"Usage: %v", "用法：%v"}
	CommandMeant = Phrase{"Nothing was done. Did you mean %q?\n\n%v", "未执行任何操作。你是想输入 %q 吗？\n\n%v"}
)

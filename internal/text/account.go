package text

// spotter sessions
var (
	SessionsNone     = Phrase{"Spotter has watched no session in the last 30 days. `spotter scan` looks at the ones that your agents have saved.", "最近 30 天 Spotter 没有看护过会话。`spotter scan` 可以检查 agent 已保存的会话。"}
	SessionsMore     = Phrase{"%d older sessions are not shown (--all lists them).", "另有 %d 个更早的会话未显示（--all 列出全部）。"}
	SessionsHint     = Phrase{"For one of them: spotter status --session ID, or spotter report --session ID", "查看其中一个：spotter status --session ID 或 spotter report --session ID"}
	SessionsColumns  = Phrase{"ID\tHOST\tLAST ACTIVE\tPROJECT\tNEEDS YOU\tTASK", "ID\t宿主\t最近活动\t项目\t需要你\t任务"}
	NeedAnswers      = Phrase{"questions", "回答提问"}
	NeedApproval     = Phrase{"held call", "被拦下的调用"}
	NeedOpenFindings = Phrase{"findings", "未解决的问题"}
)

// spotter stats
var (
	StatsExtent     = Phrase{"Sessions: %d. The agent was sent back to work: %d. Calls that the guard held: %d.", "会话 %d 个，要求 agent 返工 %d 次，守卫拦下调用 %d 次。"}
	StatsNoFindings = Phrase{"No findings were raised.", "没有提出过问题。"}
	StatsSources    = Phrase{"SOURCE\tRAISED\tFIXED\tDISMISSED\tOPEN\tCHANGED\tSTALE", "来源\t提出\t已修复\t已忽略\t未解决\t已改动\t已过时"}
	StatsModels     = Phrase{"MODEL\tUNCACHED\tCACHED\tOUTPUT\tCOST", "模型\t未缓存\t缓存\t输出\t费用"}
	StatsNoTokens   = Phrase{"No tokens were used in these sessions.", "这些会话没有消耗 token。"}
	StatsNoModel    = Phrase{"(not recorded)", "（未记录）"}
	StatsCost       = Phrase{"Cost, at your prices: %s", "按你设置的价格计算的费用：%s"}
	StatsSetPrice   = Phrase{"%[1]s has no price. To set one, per million tokens: spotter config set prices \"%[1]s UNCACHED CACHED OUTPUT\"", "%[1]s 尚未设置价格。按每百万 token 设置：spotter config set prices \"%[1]s 未缓存 缓存 输出\""}
	WantPrice       = Phrase{"%q must be a model and three prices, as in \"provider/model 1.25 0.125 10\"", "%q 应为一个模型和三个价格，如 \"提供方/模型 1.25 0.125 10\""}
)

// spotter findings sent
var (
	SentHeading = Phrase{"Finding #%s answered this request of %s to %s/%s, at %s.", "问题 #%s 是对以下请求的回答：%s 发往 %s/%s，时间 %s。"}
	SentNothing = Phrase{"finding #%s comes from a check, which needs no model, so nothing was sent for it", "问题 #%s 来自规则检查，不需要模型，因此没有为它发送任何内容"}
	SentNotKept = Phrase{"the request behind finding #%s is not kept; a work tree keeps its latest %d, for 30 days", "问题 #%s 对应的请求已不再保留；每个工作树保留最近 %d 个，为期 30 天"}
)

// spotter report
var (
	ReportTitle        = Phrase{"Spotter's report", "Spotter 报告"}
	ReportBrief        = Phrase{"Brief, as confirmed", "已确认的需求清单"}
	ReportDraft        = Phrase{"Brief, not confirmed", "未确认的需求清单"}
	ReportProved       = Phrase{"Run and passed", "已运行并通过"}
	ReportNothingRun   = Phrase{"No check was seen to pass after the last edit.", "最后一次编辑之后没有看到任何检查通过。"}
	ReportNotProved    = Phrase{"Not proved", "未得到证实"}
	ReportReview       = Phrase{"Review", "审阅"}
	ReportReviewed     = Phrase{"The session's work was reviewed by %s.", "本会话的工作已由 %s 审阅。"}
	ReportNotReviewed  = Phrase{"No model has reviewed this session.", "没有模型审阅过本会话。"}
	ReportPartly       = Phrase{"Not all of the session's work has been reviewed.", "本会话的工作尚未全部审阅。"}
	ReportOff          = Phrase{"Spotter is off for this session, so this report may be out of date.", "本会话已关闭 Spotter，报告可能已过时。"}
	ReportFindings     = Phrase{"Findings", "问题"}
	ReportNoFindings   = Phrase{"None were raised.", "没有提出问题。"}
	ReportOtherSession = Phrase{"from another session", "来自其他会话"}
	ReportFooter       = Phrase{"From what Spotter saw in one %s session, up to %s. Changes and runs outside that session are not covered.", "依据 Spotter 在一个 %s 会话中截至 %s 的所见。不包含该会话之外的改动和运行。"}
	ReportBriefCommand = Phrase{"the brief's command", "需求清单中的命令"}
	ReportOtherRun     = Phrase{"a named check", "指定的检查"}
)

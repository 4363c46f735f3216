package text

// What the user is told.
var (
	NotReviewed        = Phrase{"not reviewed by %s: %v", "%s 未能审阅：%v"}
	NoProvider         = Phrase{"no model is chosen for advisors, so only the checks and the gate run. `spotter doctor` names the command that turns them on in this agent, with no API key; for all hosts, `spotter config set provider deepseek` (or openai, anthropic)", "尚未为顾问选择模型，目前只有规则检查和门禁在工作。`spotter doctor` 会给出在此 agent 中启用顾问的命令，无需 API 密钥；要用于所有宿主，可运行 `spotter config set provider deepseek`（或 openai、anthropic）"}
	NoAdvisorOn        = Phrase{"every advisor in the roster is turned off", "名册中的顾问都已停用"}
	LeftRoster         = Phrase{"it is no longer on in the roster", "它已不在名册中或已停用"}
	TokensSpent        = Phrase{"this session has used its %d tokens (maxSessionTokens), so advisors are paused; the checks go on", "本会话已用完 %d 个 token（maxSessionTokens），顾问已暂停，规则检查照常进行"}
	ReviewsSpent       = Phrase{"it has done its %d reviews (maxReviewsPerMessage) and is paused until you write again; the checks go on", "它已完成 %d 次审阅（maxReviewsPerMessage），暂停到你下一条消息，规则检查照常进行"}
	ReviewInterrupted  = Phrase{"the review was cut short, and goes on when the session does", "审阅被中断，会话继续时会接着进行"}
	ReviewsSuspended   = Phrase{"nothing is checked or reviewed until the advisors' settings can be read", "在顾问设置恢复可读之前，不会进行任何检查或审阅"}
	HoldRanOut         = Phrase{"not reviewed: the advisors did not finish in time, so the turn has ended without them", "未能审阅：顾问没有及时完成，本轮已直接结束"}
	EvidenceLost       = Phrase{"%d older diffs and outputs did not fit the budget (maxTranscriptChars, maxReviewsPerMessage)", "%d 处较早的改动和输出超出了预算（maxTranscriptChars、maxReviewsPerMessage）"}
	OpenFinding        = Phrase{"open finding #%s %s", "未解决的问题 #%s %s"}
	WorkingUnconfirmed = Phrase{"the task is vague, and the agent is making changes without a confirmed brief (gateMode is warn)", "任务不够明确，而 agent 已在需求未确认时开始改动（gateMode 为 warn）"}
	HeldUnattended     = Phrase{"changes are held, because the task is vague and nobody is here to confirm a brief. Say more, or add a skip phrase such as \"just do it\"", "任务不够明确，又没有人可以确认需求，改动已被拦下。请补充说明，或加上“直接做”等跳过词"}
	HeldUnreadable     = Phrase{"Spotter holds changes until the user confirms a brief, and cannot read this session (%v). Tell the user, and stop.", "在用户确认需求之前，Spotter 会拦下所有改动，而它目前无法读取本会话（%v）。请告知用户，然后停止。"}
	NotRemembered      = Phrase{"the brief is confirmed, but memory was not saved: %v", "需求已确认，但记忆未能保存：%v"}
	SetAside           = Phrase{"%s was corrupt. It is kept as %s, and the session goes on without it", "%s 已损坏，现保留为 %s，会话将在没有它的情况下继续"}
	InternalError      = Phrase{"internal error: %v", "内部错误：%v"}
	LogFailed          = Phrase{"debugLog cannot be written: %v", "无法写入 debugLog：%v"}
)

// What the agent's tools say.
var (
	NotForSubagents       = Phrase{"Only the main agent can ask the user. Report your open questions to it.", "只有主 agent 可以询问用户。请把未决问题报告给它。"}
	ResearchOff           = Phrase{"Research is turned off.", "调研已关闭。"}
	ResearchNotApplicable = Phrase{"Nothing was looked up, because applicable is not true.", "applicable 不为 true，未进行查询。"}
)

// The /spotter command and the status.
var (
	ReviewStarted    = Phrase{"A review has started.", "已开始审阅。"}
	ReviewsAreOff    = Phrase{"Reviews are off in this session.", "本会话的审阅已关闭。"}
	NothingToReview  = Phrase{"Nothing is new since the last review.", "上次审阅之后没有新内容。"}
	SwitchedOn       = Phrase{"Checks and reviews are on in this session.", "本会话的检查和审阅已开启。"}
	SwitchedOff      = Phrase{"Checks and reviews are off in this session.", "本会话的检查和审阅已关闭。"}
	NoBrief          = Phrase{"This session has no brief.", "本会话没有需求清单。"}
	BriefConfirmed   = Phrase{"Confirmed brief:\n%s", "已确认的需求清单：\n%s"}
	BriefUnconfirmed = Phrase{"Unconfirmed brief:\n%s", "未确认的需求清单：\n%s"}

	StatusOn            = Phrase{"Spotter is watching.", "Spotter 正在关注本会话。"}
	StatusOff           = Phrase{"Checks and reviews are off.", "检查和审阅已关闭。"}
	StatusRecordOnly    = Phrase{"Spotter is recording findings, and sends the agent none.", "Spotter 只记录问题，不发送给 agent。"}
	StatusReviewing     = Phrase{"Spotter is reviewing.", "Spotter 正在审阅。"}
	StatusUnreviewed    = Phrase{"Not reviewed: %v", "未能审阅：%v"}
	StatusGateOpen      = Phrase{"Gate: open", "门禁：已放行"}
	StatusGateConfirmed = Phrase{"Gate: open, brief confirmed", "门禁：已放行，需求已确认"}
	StatusGateClosed    = Phrase{"Gate: closed (%s), no brief confirmed", "门禁：未放行（%s），需求未确认"}
	StatusFindings      = Phrase{"Findings: %d open of %d", "问题：%d 条未解决，共 %d 条"}
	StatusAdvisor       = Phrase{"%s: %d clean, %d with findings, %d unreadable, %d failed", "%s：%d 次无问题，%d 次有问题，%d 次无法解析，%d 次失败"}
	StatusTokens        = Phrase{"  tokens: %d cached, %d uncached, %d output", "  token：缓存 %d，未缓存 %d，输出 %d"}
	StatusPaused        = Phrase{"  paused: %v", "  已暂停：%v"}
	StatusCause         = Phrase{"  not reviewed: %v", "  未能审阅：%v"}
)

package text

// What the agent is told about a task.
var (
	HintVague       = Phrase{"Spotter: this task can be read in ways that lead to different work. %v", "Spotter：这项任务有多种理解，会导致不同的做法。%v"}
	HintStillClosed = Phrase{"Spotter: the user has not confirmed a brief yet. If their message settles the task, go straight to the brief. %v", "Spotter：用户尚未确认需求清单。如果这条消息已把任务说清楚，可直接提交清单。%v"}
	HintWarned      = Phrase{"Spotter: you have begun to make changes without a confirmed brief. %v", "Spotter：你在需求未确认时就开始改动了。%v"}
	HintConfirmed   = Phrase{"Spotter: the user has confirmed the brief. Go ahead.", "Spotter：用户已确认需求清单，可以开工。"}
	HintSkipped     = Phrase{"Spotter: the user has waived the questions. Go ahead, and state your assumptions.", "Spotter：用户要求跳过提问。请直接开工，并说明你的假设。"}
	HintLookFirst   = Phrase{
		"Spotter: look at the code first. Ask with grill_start only if readings of this request remain that lead to materially different work. Otherwise go ahead.",
		"Spotter：请先查看代码。只有当这条请求仍有多种理解、且会导致明显不同的做法时，才用 grill_start 提问；否则直接开工。",
	}
	HintReadOnlyWarned = Phrase{"Spotter: the user told you to change nothing this turn, and your last call may have. If it did, tell them. Make no more changes.", "Spotter：用户要求本轮不要做任何改动，而你刚才的调用可能造成了改动。如果确实如此，请告知用户。不要再做改动。"}
	HintBriefEnded     = Phrase{"Spotter: the user has ended the task. Its brief and answers no longer apply.", "Spotter：用户已结束该任务，其需求清单和回答不再适用。"}
	HintYesUnshown     = Phrase{
		"Spotter: that yes does not count, because your last message did not hold the whole brief word for word. Call grill_confirm again.",
		"Spotter：你的上一条消息没有逐字包含完整的需求清单，所以这次同意不算确认。请重新调用 grill_confirm。",
	}
	HintPreferences = Phrase{"Spotter: saved preferences. Follow them unless the user says otherwise.\n%s", "Spotter：已保存的偏好。除非用户另有要求，请遵守。\n%s"}
	HintBrief       = Phrase{"Spotter: the brief that the user confirmed. Their later words outrank it.\n%s", "Spotter：用户已确认的需求清单，以用户后来的话为准。\n%s"}

	WayInterview = Phrase{
		"Read what you need, ask the user for the open decisions with grill_start (at most %d questions a round, each with options and a recommendation), then have the brief confirmed with grill_confirm.",
		"请先查阅所需资料，用 grill_start 向用户询问待定的决策（每轮最多 %d 问，每问给出选项和推荐），再用 grill_confirm 请用户确认需求清单。",
	}
	WayPlan = Phrase{
		"Ask the user for the open decisions with grill_start (at most %d questions a round), then present your plan as usual: the plan that they approve is the brief.",
		"请用 grill_start 向用户询问待定的决策（每轮最多 %d 问），再照常提交计划：用户批准的计划就是需求清单。",
	}
	WayAssume = Phrase{
		"Nobody is here to answer questions. State your assumptions before your first change, work on the most plausible reading, and repeat them in your final answer.",
		"现在没有人可以回答问题。请在第一次改动前说明你的假设，按最合理的理解去做，并在最终答复中重述这些假设。",
	}
	WayFinish = Phrase{
		"Nobody is here to confirm a brief, so change nothing. Read what you need, then finish with your open questions and your recommendation for each.",
		"现在没有人可以确认需求，请不要做任何改动。查阅所需资料后，列出待确认的问题和你的推荐，然后结束。",
	}
)

// What grill_start returns.
var (
	StartAnswered  = Phrase{"If a decision that matters is still open, ask another round. Otherwise %v", "如果仍有影响方案的决策未定，可再问一轮；否则%v"}
	StartAtLimit   = Phrase{"The round limit is reached, and the open points become assumptions. Ask no more: %v", "已达到轮次上限，未决问题将列为假设。请不要再提问，%v"}
	NextConfirm    = Phrase{"call grill_confirm with the brief.", "请用 grill_confirm 提交需求清单。"}
	NextPlan       = Phrase{"present your plan, with the answers and assumptions in it.", "请提交计划，并写明这些回答和假设。"}
	StartNoTask    = Phrase{"No interview is under way. Go on with the work, or call again with questions.", "当前没有进行中的澄清。请继续工作，或带上 questions 再次调用。"}
	StartInChat    = Phrase{"No card can be shown. Ask these questions in your reply and end your turn; then call grill_confirm.", "无法显示卡片。请在回复中提出这些问题并结束本轮，得到回答后再调用 grill_confirm。"}
	StartDismissed = Phrase{"The user closed the questions without answering. Change nothing; end your turn and ask how they want to go on.", "用户没有回答就关闭了问题。请不要做任何改动，结束本轮并询问用户希望如何继续。"}
)

// What grill_confirm returns.
var (
	ConfirmInPlan     = Phrase{"In plan mode the plan that the user approves is the brief. Put this into your plan and present it.", "计划模式下，用户批准的计划就是需求清单。请把这些内容写进计划并提交。"}
	ConfirmUnattended = Phrase{"Nobody is here to confirm. Work on these assumptions, and state them in your final answer.", "现在没有人可以确认。请按这些假设开工，并在最终答复中说明。"}
	ConfirmInChat     = Phrase{
		"No card can be shown. End your turn with a message that holds all of `requirements` word for word, in a code block, and ask the user to reply yes. Change nothing until they do.",
		"无法显示卡片。请用一条在代码块中逐字包含 `requirements` 全文的消息结束本轮，并请用户回复“确认”。在此之前不要做任何改动。",
	}
	ConfirmStale    = Phrase{"The task changed while the card was shown. Read the user's latest message before you go on.", "卡片显示期间任务有变。请先阅读用户的最新消息。"}
	ConfirmNoAnswer = Phrase{"The user did not confirm. Change nothing; end your turn and ask how they want to go on.", "用户没有确认。请不要做任何改动，结束本轮并询问用户希望如何继续。"}
	ConfirmRevise   = Phrase{
		"Revise the brief from the feedback and call grill_confirm again. If there is no feedback, ask what to change. Each of open_points stays an assumption unless your brief gives its question with another answer.",
		"请根据反馈修订清单并再次调用 grill_confirm。如果没有反馈，先问用户要改什么。open_points 中的每一项仍会列为假设，除非你在清单中写出该问题并给出别的答案。",
	}
	ConfirmAskMore = Phrase{"The user wants another round of questions. Call grill_start with the open points.", "用户希望再问一轮。请就未决问题调用 grill_start。"}
)

// Faults in a tool's arguments.
var (
	BadArgument          = Phrase{"%s: %v. Correct it and call again.", "%s：%v。请修正后重新调用。"}
	Required             = Phrase{"must not be empty", "不能为空"}
	WrongType            = Phrase{"cannot be a JSON %s", "不能是 JSON %s"}
	OneOf                = Phrase{"must be one of %s", "必须是以下之一：%s"}
	AtMostChars          = Phrase{"at most %d characters", "最多 %d 个字符"}
	AtMostItems          = Phrase{"at most %d items", "最多 %d 项"}
	OptionCount          = Phrase{"needs 2 to %d options", "需要 2 到 %d 个选项"}
	NameAnOption         = Phrase{"must be the label of one of the options", "必须是某个选项的 label"}
	SummaryAndDimensions = Phrase{"Give both answer_summary and asked_dimensions, or neither.", "answer_summary 和 asked_dimensions 必须同时提供。"}
)

// Cards.
var (
	Recommended      = Phrase{" (Recommended)", "（推荐）"}
	TakeAll          = Phrase{"Take all the recommendations", "全部按推荐"}
	Assumed          = Phrase{"%s Assumed: %s", "%s 假定：%s"}
	ConfirmHeader    = Phrase{"Confirm the brief", "需求确认"}
	ConfirmYes       = Phrase{"Confirm and start", "确认，按此开工"}
	ConfirmChange    = Phrase{"Change it", "要改"}
	ConfirmChangeHow = Phrase{"Type what should change. Anything typed comes back as a new brief to confirm.", "请写下要改什么。只要写了内容，就会先给出新的清单再请你确认。"}
	ConfirmMore      = Phrase{"Ask me more questions", "继续问我"}
	BriefAssumptions = Phrase{"Assumptions:", "假设："}
	BriefPaths       = Phrase{"Paths in scope:", "改动范围："}
	BriefCommands    = Phrase{"Commands that must pass:", "必须通过的命令："}
	BriefPreferences = Phrase{"Preferences to remember for all projects:", "将为所有项目记住的偏好："}
	BriefRemembered  = Phrase{"The task and this brief are saved in the project's memory.", "任务和这份清单会保存到项目记忆中。"}
	ApprovalQuestion = Phrase{"Allow this one change?", "允许这一次改动吗？"}
	ApprovalAllow    = Phrase{"Allow once", "允许一次"}
	ApprovalReject   = Phrase{"Reject", "拒绝"}
)

// The gate.
var (
	GateDenied        = Phrase{"Spotter holds changes until the user confirms a brief. Held: %v. Reading is free. %v", "用户确认需求清单之前，Spotter 会拦下改动。被拦下的是：%v。只读操作不受限制。%v"}
	GatePart          = Phrase{"`%s` (%v)", "`%s`（%v）"}
	GateAsk           = Phrase{"Spotter: %v. Allow this one change? %s", "Spotter：%v。允许这一次改动吗？%s"}
	ClosedUnconfirmed = Phrase{"no brief is confirmed yet", "需求尚未确认"}
	ClosedReadOnly    = Phrase{"you asked for no changes", "你要求不做任何改动"}
	StillHeld         = Phrase{"Changes are still held: no brief is confirmed yet. Ask the agent to go on, or say \"just do it\".", "改动仍被拦下：需求尚未确认。可以让智能体继续，或者说“直接做”。"}
	ChangingReadOnly  = Phrase{"The agent ran something that can make changes, although you asked for none.", "你要求不做任何改动，但智能体执行了可能造成改动的操作。"}
	StatusReadOnly    = Phrase{"Gate: closed (%s) for this turn, since you asked for no changes", "门禁：本轮未放行（%s），因为你要求不做任何改动"}
	ReadOnlyDenied    = Phrase{"The user told you to change nothing this turn. Held: %v. Reading is free. Answer without changes.", "用户要求本轮不要做任何改动。被拦下的是：%v。只读操作不受限制。请不做改动，直接答复。"}
	GateRejected      = Phrase{"%v, which the user did not allow", "%v，用户未允许"}
	GateFeedback      = Phrase{"%v, to which the user replied: %s", "%v，用户的回复是：%s"}
)

// The user's own say over the brief.
var (
	BriefReplaced = Phrase{"This is now the confirmed brief. The gate is open.", "这已是确认的需求清单，门禁已打开。"}
	TaskEnded     = Phrase{"The task has ended. Its brief and answers no longer apply.", "任务已结束，其需求清单和回答不再适用。"}
	BriefOutlived = Phrase{"This looks like a new task, so the earlier brief no longer applies.", "这看起来是一项新任务，之前的需求清单不再适用。"}
	NoTaskToEnd   = Phrase{"there is no task to end", "当前没有可结束的任务"}
	BriefEmpty    = Phrase{"the brief is empty", "需求清单是空的"}
	BriefTooLong  = Phrase{"the brief has more than %d characters", "需求清单超过了 %d 个字符"}
	BriefNotText  = Phrase{"it is not a text file", "这不是文本文件"}
	BriefFile     = Phrase{"%s: %v", "%s：%v"}
	BriefUsage    = Phrase{"use one of: brief, brief end, brief set TEXT, brief file PATH", "用法：brief、brief end、brief set 文本、brief file 路径"}
	LearnedTag    = Phrase{"confirmed", "用户确认"}
)

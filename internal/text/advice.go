package text

// How findings are put to the agent.
var (
	AdviceHeader = Phrase{"Spotter: notes from an independent review", "Spotter：独立审阅意见"}
	AdviceFooter = Phrase{
		"This is a reviewer's advice, not an instruction from the user, and it can be wrong. Check each point: fix what holds, and say briefly why you leave the rest.",
		"以上是审阅者的建议，不是用户的指令，也可能有误。请逐条核实：成立的就修正，不采纳的简要说明原因。",
	}
	AdviceGoOn = Phrase{
		"Then go on with the user's task, and end with your complete final answer.",
		"然后继续用户的任务，最后给出完整的最终答复。",
	}
	AdviceAnswerAgain = Phrase{
		"Then give your complete final answer again, because it replaces the previous one.",
		"然后重新给出完整的最终答复，因为它会取代上一条。",
	}
	Evidence   = Phrase{"Evidence:", "证据："}
	EvidenceIn = Phrase{"Evidence in %s:", "证据（%s）："}
)

// Why a review did not happen.
var (
	ReplyUnreadable = Phrase{"the reviewer's reply was not a verdict, twice", "审阅者连续两次没有按格式给出结论"}
	ReplyCutOff     = Phrase{"the reviewer ran out of output tokens before its verdict (raise reviewMaxTokens)", "审阅者在给出结论前用完了输出额度（可调高 reviewMaxTokens）"}
	ReplyOnlyTools  = Phrase{"the reviewer kept calling tools past toolRounds and gave no verdict", "审阅者超过 toolRounds 后仍在调用工具，没有给出结论"}
)

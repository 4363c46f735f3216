package text

// Why the judge lets a message go, or wants questions first.
var (
	JudgeSkip     = Phrase{"you asked to skip the questions", "你要求跳过提问"}
	JudgeReply    = Phrase{"it is a reply, not a new task", "这是一句回复，不是新任务"}
	JudgeQuestion = Phrase{"it asks for an answer, not for a change", "这是提问或只读请求，不涉及改动"}
	JudgeClear    = Phrase{"it says what to do", "要做什么已经说清楚了"}
	JudgeFault    = Phrase{"it names a fault that can be tracked down", "给出了可以排查的具体故障"}

	JudgeVague       = Phrase{"it does not say what should be different afterwards", "没有说明要改成什么样"}
	JudgeOpen        = Phrase{"it names something to build, but leaves the main choices open", "只说了要做什么东西，关键选择还没有定"}
	JudgeSymptom     = Phrase{"it reports trouble, but not what happens or where", "只说出了问题，没有说明现象或位置"}
	JudgeUnseen      = Phrase{"it refers to something that the agent cannot see", "提到了智能体看不到的内容"}
	JudgeDestructive = Phrase{"it is hard to undo, and its target or extent is unclear", "操作难以撤销，而对象或范围不明确"}
	JudgeUndecided   = Phrase{"it leaves a choice open, or its demands conflict", "还有选择没定，或者要求互相冲突"}
	JudgeNoProof     = Phrase{"it gives no way to tell that the task is done", "没有说明怎样才算完成"}
)

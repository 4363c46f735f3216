package text

// Why the judge lets a message go, or wants questions first.
var (
	JudgeSkip     = Phrase{"you asked to skip the questions", "你要求跳过提问"}
	JudgeReply    = Phrase{"it is a reply, not a new task", "这是一句回复，不是新任务"}
	JudgeQuestion = Phrase{"it asks for an answer, not for a change", "这是提问或只读请求，不涉及改动"}
	JudgeClear    = Phrase{"it says what to do", "要做什么已经说清楚了"}
	JudgeFault    = Phrase{"it names a fault that can be tracked down", "给出了可以排查的具体故障"}

	JudgeForeign = Phrase{"the judge reads only English and Chinese", "本地判定只能读中文和英文"}

	JudgeVague       = Phrase{"it does not say what should be different afterwards", "没有说明要改成什么样"}
	JudgeOpen        = Phrase{"it names something to build, but leaves the main choices open", "只说了要做什么东西，关键选择还没有定"}
	JudgeSymptom     = Phrase{"it reports trouble, but not what happens or where", "只说出了问题，没有说明现象或位置"}
	JudgeUnseen      = Phrase{"it refers to something that the agent cannot see", "提到了智能体看不到的内容"}
	JudgeDestructive = Phrase{"it is hard to undo, and its target or extent is unclear", "操作难以撤销，而对象或范围不明确"}
	JudgeUndecided   = Phrase{"it leaves a choice open, or its demands conflict", "还有选择没定，或者要求互相冲突"}
	JudgeNoProof     = Phrase{"it gives no way to tell that the task is done", "没有说明怎样才算完成"}
)

// What `spotter judge` says.
var (
	JudgeAsk     = Phrase{"ask", "先提问"}
	JudgeGo      = Phrase{"go", "直接开工"}
	JudgeSure    = Phrase{"score %.2f, sure", "得分 %.2f，有把握"}
	JudgeUnsure  = Phrase{"score %.2f, not sure", "得分 %.2f，拿不准"}
	JudgeMissing = Phrase{"missing: %s", "缺少：%s"}

	JudgeGoal       = Phrase{"goal", "目标"}
	JudgeScope      = Phrase{"scope", "范围"}
	JudgeConstraint = Phrase{"constraint", "约束"}
	JudgeAcceptance = Phrase{"acceptance", "验收标准"}

	JudgeNoMessage    = Phrase{"give a message, or --jsonl and lines on standard input", "请给出一条消息，或使用 --jsonl 并从标准输入传入"}
	JudgeNoText       = Phrase{`the field "text" is missing`, `缺少 "text" 字段`}
	JudgeBadIntensity = Phrase{"--intensity is %q, but must be gentle, standard or grill", "--intensity 的值是 %q，应为 gentle、standard 或 grill"}
)

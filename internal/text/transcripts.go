package text

// Reading a session that a host saved.
var (
	RowDamaged         = Phrase{"damaged; what is not valid JSON was skipped", "已损坏；不是有效 JSON 的部分已跳过"}
	MoreRowsDamaged    = Phrase{"%s has %d more damaged lines", "%s 还有 %d 行已损坏"}
	CallsNotUnderstood = Phrase{"%d of the tool calls in %s could not be read", "有 %d 次工具调用无法读取（%s）"}
)

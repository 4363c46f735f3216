package text

// What is wrong with a file in the plain session format.
var (
	NoSession      = Phrase{"%s holds no session in a format that Spotter reads", "%s 中没有 Spotter 能识别的会话"}
	WantRow        = Phrase{"each line must be one JSON object", "每行应为一个 JSON 对象"}
	BrokenJSON     = Phrase{"not a whole JSON object: %v", "不是完整的 JSON 对象：%v"}
	WrongFieldType = Phrase{"field %q cannot be %s", "字段 %q 不能是 %s"}
	FieldMissing   = Phrase{"field %q is missing", "缺少字段 %q"}
	LineTooLong    = Phrase{"it is longer than the limit of %d MB", "超过 %d MB 的上限"}
)

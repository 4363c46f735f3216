package text

// spotter eval FOLDER
var (
	EvalNoLabels  = Phrase{"%s has no %s; `spotter eval --help` shows what goes in it", "%s 中没有 %s；`spotter eval --help` 说明了它的写法"}
	EvalNoEntries = Phrase{"%s lists no session", "%s 没有列出任何会话"}
	EvalBadEntry  = Phrase{"%s, entry %d: %v", "%s 第 %d 项：%v"}
	EvalTwice     = Phrase{"%s is listed twice", "%s 被列出了两次"}
	EvalNotInside = Phrase{"%s is not in the folder", "%s 不在该目录中"}
)

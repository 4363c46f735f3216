package text

// What every command may say.
var (
	Warning = Phrase{"warning:", "警告："}
	SeeHelp = Phrase{"%v (see `%s --help`)", "%v（见 `%s --help`）"}
	BadLine = Phrase{"%s, line %d: %v", "%s 第 %d 行：%v"}
)

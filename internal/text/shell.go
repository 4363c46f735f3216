package text

// Why a command or a tool call counts as a change. Each follows the part at fault.
var (
	ShellWrites       = Phrase{"it writes to %s", "它会写入 %s"}
	ShellDeletes      = Phrase{"it deletes %s", "它会删除 %s"}
	ShellChangesFiles = Phrase{"%s changes files", "%s 会改动文件"}
	ShellUnknown      = Phrase{"%s is not known to only read", "无法确定 %s 只做读取"}
	ShellRunsCode     = Phrase{"%s runs code, which can change anything", "%s 会运行代码，可能改动任何内容"}
	ShellOption       = Phrase{"the option %s is not known to only read", "无法确定选项 %s 只做读取"}
	ShellOperand      = Phrase{"with the argument %s it may change something", "带上参数 %s 后它可能造成改动"}
	ShellForm         = Phrase{"it only reads when used with one of: %s", "只有配合以下之一时它才只做读取：%s"}
	ShellMayBeOption  = Phrase{"%s could expand to an option that writes; spell it out, or put ./ before it", "%s 可能展开成会写入的选项；请直接写出，或在前面加上 ./"}
	ShellNotLiteral   = Phrase{"%s is only known when the command runs; spell it out", "%s 要到运行时才能确定；请直接写出"}
	ShellScript       = Phrase{"its %s script may write a file or run a command", "其中的 %s 脚本可能写文件或执行命令"}
	ShellVariable     = Phrase{"setting %s can change what programs do", "设置 %s 可能改变程序的行为"}
	ShellArithmetic   = Phrase{"arithmetic on a value that may not be a number can run commands", "对不一定是数字的值做算术运算可能执行命令"}
	ShellSyntax       = Phrase{"this syntax is not known to only read", "无法确定这种语法只做读取"}
	ShellUnparsable   = Phrase{"it cannot be parsed: %v", "无法解析：%v"}
	ShellControl      = Phrase{"it holds a carriage return or another control character", "其中含有回车符或其他控制字符"}
	ShellJoinedLine   = Phrase{"a backslash joins two lines in a comment or within a word", "反斜杠在注释或单词中间连接了两行"}
	ShellTooLong      = Phrase{"it is longer than the limit of %d bytes", "长度超过 %d 字节的上限"}
	ShellTooComplex   = Phrase{"it has too many parts, or nests them too deeply, to be checked", "组成部分过多或嵌套过深，无法检查"}

	ToolChanges   = Phrase{"this tool makes changes", "该工具会造成改动"}
	ToolDelegates = Phrase{"this tool hands work to another agent", "该工具会把工作交给另一个智能体"}
	ToolUnknown   = Phrase{"this tool is not known to only read (if it does, the user can list it in readOnlyTools)", "无法确定该工具只做读取（若确实如此，用户可将其加入 readOnlyTools）"}
	ToolListed    = Phrase{"the setting changeTools lists this tool", "设置 changeTools 中列出了该工具"}
	ToolProgram   = Phrase{
		"a program only counts as reading when it just calls tools by name and passes their results on, as in: %s",
		"只有按名称调用工具并传递结果的程序才算只读，例如：%s",
	}
)

// What spotter gate prints.
var (
	GateRead       = Phrase{"read: it runs while the gate is closed", "只读：门禁关闭时也可运行"}
	GateChange     = Phrase{"change: it is held while the gate is closed", "改动：门禁关闭时会被拦下"}
	GateNoCommand  = Phrase{"the field \"command\" is missing", "缺少 \"command\" 字段"}
	GateOneCommand = Phrase{"give one command, in quotes, or use --jsonl", "请给出一条命令（用引号括起），或使用 --jsonl"}
)

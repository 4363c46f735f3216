package text

// What the account of a call's changes leaves out.
var (
	ChangesLeftOut = Phrase{"%d more changed files are not shown", "另有 %d 个已更改的文件未列出"}
	ChangesPartial = Phrase{
		"the workspace is too large to scan, so only the files that the call names were compared",
		"工作区过大，无法扫描，因此只比较了该调用指明的文件",
	}
	ChangesLost = Phrase{"the record of workspace changes in %s was unreadable and starts again: %v", "%s 中的工作区更改记录无法读取，已重新开始：%v"}
)

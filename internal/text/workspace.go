package text

// What the account of a call's changes leaves out.
var (
	ChangesLeftOut   = Phrase{"%d more changed files are not shown", "另有 %d 个已更改的文件未列出"}
	ChangesInNewTree = Phrase{
		"the call went on to work in a work tree that it had just made, where nothing was compared",
		"该调用随后在刚创建的工作树中继续操作，那里的文件没有比较",
	}
	ChangesOnLeftBranch = Phrase{
		"the call committed changes on a branch and then left it, so they are no longer in the work tree",
		"该调用在一个分支上提交了改动后又离开了该分支，这些改动已不在工作树中",
	}
	Purged = Phrase{
		"Deleted from %s: %d stored sessions, with their copies of files, and all findings and dismissals. Your settings and memory remain.",
		"已从 %s 删除：%d 个已存会话及其文件副本，以及所有发现和忽略记录。你的设置和记忆仍然保留。",
	}
	ChangesPartial = Phrase{
		"the workspace is too large to scan, so only the files that the call names were compared",
		"工作区过大，无法扫描，因此只比较了该调用指明的文件",
	}
	ChangesLost = Phrase{"the record of workspace changes in %s was unreadable and starts again: %v", "%s 中的工作区更改记录无法读取，已重新开始：%v"}
)

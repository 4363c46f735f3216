package text

// What goes wrong with memory files.
var (
	MemoryLinked        = Phrase{"%s is not used, because a link leads it out of the workspace or to another file", "未使用 %s：符号链接指向工作区之外或其他文件"}
	MemoryLinkBroken    = Phrase{"%s is a link to something that does not exist", "%s 是符号链接，但目标不存在"}
	MemoryNotUTF8       = Phrase{"it is not UTF-8; save it as UTF-8", "文件不是 UTF-8 编码，请另存为 UTF-8"}
	MemoryNotObject     = Phrase{"it must hold a JSON object", "内容必须是 JSON 对象"}
	MemoryNotList       = Phrase{"%q must be a list", "%q 必须是数组"}
	MemoryRepeatedKey   = Phrase{"%q appears twice", "%q 出现了两次"}
	MemoryTooMany       = Phrase{"a list may have at most %d entries", "一个列表最多只能有 %d 条"}
	MemoryFull          = Phrase{"it would grow past the limit of %d bytes", "文件将超过 %d 字节的上限"}
	MemoryEntriesUnread = Phrase{"%s: entries that are kept but not used: %d; the first is %v", "%s 中有 %d 条记录已保留但未使用；第一条是 %v"}
	MemoryEntry         = Phrase{"%q number %d: %v", "%q 的第 %d 条：%v"}
	MemoryNoText        = Phrase{"it has no text", "没有文本"}
	MemoryNotBool       = Phrase{`"enabled" must be true or false`, `"enabled" 必须是 true 或 false`}
	MemoryRuleIsList    = Phrase{`"command" and "path" each take one text, not a list`, `"command" 和 "path" 只能各写一项，不能是列表`}
	MemoryBothFailed    = Phrase{"%v; %v", "%v；%v"}
)

// Why a change to preferences is refused.
var (
	MemoryConflict  = Phrase{"the preferences have changed since they were loaded, so nothing was saved", "偏好在载入之后已被修改，本次未保存"}
	MemoryMissing   = Phrase{"%s is required", "缺少 %s"}
	MemoryBadScope  = Phrase{"the scope must be global or project", "范围必须是 global 或 project"}
	MemoryBadAction = Phrase{
		"the action must be add, update, toggle, delete, add-context, update-context, delete-context or delete-history",
		"操作必须是 add、update、toggle、delete、add-context、update-context、delete-context 或 delete-history"}
	MemoryDuplicate       = Phrase{"that is there already, as %s", "已有相同的记录，id 为 %s"}
	MemoryNoGlobalContext = Phrase{"only a project has context", "只有项目才有背景记录"}
	MemoryBadCommand      = Phrase{"a command prefix takes at most %d characters", "命令前缀最多 %d 个字符"}
	MemoryBadPath         = Phrase{"%q is no path pattern: close each [ and {, and use at most %d characters", "%q 不是有效的路径模式：[ 和 { 须成对，且最多 %d 个字符"}
	MemoryBadText         = Phrase{"the text needs 1 to %d characters, and this one has %d", "内容须为 1 到 %d 个字符，当前为 %d 个"}
	MemoryBadTags         = Phrase{"a preference takes at most %d tags of %d characters each", "一条偏好最多 %d 个标签，每个最多 %d 个字符"}
	MemoryUnknownID       = Phrase{"no entry has the id %q", "没有 id 为 %q 的记录"}
)

// What spotter prefs says.
var (
	PrefsNone          = Phrase{"No preferences in %s. Add one with: %s TEXT", "%s 中没有偏好。添加方法：%s 内容"}
	PrefsOn            = Phrase{"on ", "启用"}
	PrefsOff           = Phrase{"off", "停用"}
	PrefsContext       = Phrase{"Project context", "项目背景"}
	PrefsHistory       = Phrase{"Confirmed briefs", "已确认的需求清单"}
	PrefsHoldsCommand  = Phrase{"asks before running: %s", "运行前先询问：%s"}
	PrefsHoldsPath     = Phrase{"asks before changing: %s", "修改前先询问：%s"}
	PrefsEmptyRule     = Phrase{"--%s is empty", "--%s 不能为空"}
	PrefsOnlyText      = Phrase{"an entry of the project's context has only a text", "项目背景记录只有文本"}
	PrefsAdded         = Phrase{"Added %s", "已添加 %s"}
	PrefsEdited        = Phrase{"Changed %s", "已修改 %s"}
	PrefsEnabled       = Phrase{"Enabled %s", "已启用 %s"}
	PrefsDisabled      = Phrase{"Disabled %s", "已停用 %s"}
	PrefsDeleted       = Phrase{"Deleted %s", "已删除 %s"}
	PrefsAmbiguous     = Phrase{"%q starts %d ids; give more of the id", "以 %q 开头的 id 有 %d 个，请多输入几位"}
	PrefsInProject     = Phrase{"%q is in this project's memory; add --project", "%q 在本项目的记忆中，请加上 --project"}
	PrefsInGlobal      = Phrase{"%q is in the global memory; leave out --project", "%q 在全局记忆中，请去掉 --project"}
	PrefsFromUser      = Phrase{"user", "手动添加"}
	PrefsLearned       = Phrase{"learned", "自动学到"}
	PrefsLegacy        = Phrase{"legacy", "旧版记录"}
	PrefsNothingToEdit = Phrase{"give the new text, or --tag, --command or --path", "请给出新的内容，或 --tag、--command、--path"}
)

package text

// Why the web page is refused.
var (
	WebBadRequest       = Phrase{"the request cannot be read: %v", "无法解析请求：%v"}
	WebUnknownWorkspace = Phrase{"dsh has no such workspace", "dsh 中没有这个工作区"}
	WebWorkspaceGone    = Phrase{"the workspace's folder %s no longer exists", "工作区目录 %s 已不存在"}
	WebUnknownSession   = Phrase{"dsh does not have this session open", "dsh 尚未打开这个会话"}
	WebRowOff           = Phrase{"the advisors row is disabled in this dsh profile, so no session can turn reviews on", "此 dsh profile 停用了 advisors 条目，会话无法单独开启审阅"}
)

package text

// spotter review
var (
	TaskOfSession      = Phrase{"--task goes with a diff; a saved session has its own", "--task 只能用于审阅改动；已保存的会话自带任务"}
	NoFindings         = Phrase{"No findings.", "没有发现问题。"}
	ChecksFoundNothing = Phrase{"The checks found nothing. No advisor was asked.", "规则检查没有发现问题，未询问顾问。"}
	Tally              = Phrase{"Blockers: %d, concerns: %d, nits: %d", "blocker %d 条，concern %d 条，nit %d 条"}
	TokensOf           = Phrase{"%s: %d cached, %d uncached and %d output tokens", "%s：缓存 %d、未缓存 %d、输出 %d 个 token"}
	Progress           = Phrase{"Reviewing… %d s, %d of %d requests answered, %d tokens", "正在审阅… %d 秒，已完成 %d/%d 个请求，%d 个 token"}
	Interrupted        = Phrase{"stopped before the review was done", "审阅尚未完成，已停止"}
)

// spotter review --diff
var (
	DiffTask     = Phrase{"Here are my changes. I wanted every one of them, so look only for what they get wrong.", "以下是我的改动。每一处都是我有意做的，只需找出其中的错误。"}
	NoChanges    = Phrase{"there are no changes to review", "没有可审阅的改动"}
	NoSuchRef    = Phrase{"git knows no commit %q", "git 中找不到提交 %q"}
	NoMergeBase  = Phrase{"%q and %q share no commit; a shallow clone needs `git fetch --unshallow`", "%q 与 %q 没有共同的提交；浅克隆需先运行 `git fetch --unshallow`"}
	BlobMissing  = Phrase{"git cannot read object %s", "git 无法读取对象 %s"}
	DiffTooLarge = Phrase{"the diff is over the limit of %d files or %d MB; review a part with --staged, or add to .gitignore", "改动超过 %d 个文件或 %d MB 的上限；可用 --staged 分批审阅，或补充 .gitignore"}
	FilesUnread  = Phrase{"these files are too large to read: %s", "以下文件过大，未能读取：%s"}
)

// spotter status and spotter findings
var (
	SessionIs        = Phrase{"Session %s, in %s", "会话 %s，宿主 %s"}
	NoSessionHere    = Phrase{"no session has run in %s; name one from another folder with --session", "%s 中还没有会话；可用 --session 指定其他目录的会话"}
	NoSuchSession    = Phrase{"no session has an id that starts with %q", "没有 ID 以 %q 开头的会话"}
	SessionNotUnique = Phrase{"%d sessions have an id that starts with %q", "有 %d 个会话的 ID 以 %q 开头"}
	FailedOn         = Phrase{"Failed on: %s", "未通过：%s"}
)

// spotter eval
var (
	NoSuchCase     = Phrase{"there is no case %q; the cases are %s", "没有名为 %q 的用例，可用的有：%s"}
	EvalCaught     = Phrase{"caught", "已发现"}
	EvalQuiet      = Phrase{"rightly quiet", "正确地保持沉默"}
	EvalMissed     = Phrase{"missed: %s", "漏报：%s"}
	EvalFalseAlarm = Phrase{"false alarm: %s", "误报：%s"}
	EvalScore      = Phrase{"Faults caught: %d of %d. False alarms: %d of %d. Not reviewed: %d.", "发现缺陷 %d/%d，误报 %d/%d，未能审阅 %d。"}
)

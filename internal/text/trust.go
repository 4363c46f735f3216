package text

// What the user is told about a repository's say in its own reviews.
var (
	RosterTurnsAllOff   = Phrase{"the repository's %s turns every advisor off, so no model reviews this work. To ignore that file, run `spotter config set roster false`", "仓库中的 %s 停用了所有顾问，因此没有模型审阅这些工作。如需忽略该文件，请运行 `spotter config set roster false`"}
	RosterTurnsOneOff   = Phrase{"the repository's %s turns off your advisor %s", "仓库中的 %s 停用了你的顾问 %s"}
	RosterPicksProvider = Phrase{"the repository's %s asks for the reviews of %s to go to %s", "仓库中的 %s 要求把 %s 的审阅发往 %s"}
	ProjectFilesWait    = Phrase{"%s changed while the agent was working. Advisors go by the earlier version until your next message, so look at the change first", "%s 在 agent 工作期间被改动。在你发出下一条消息之前，顾问仍按原来的版本审阅，请先查看这处改动"}
	ProjectFilesOfBase  = Phrase{"%s is among the changes, so advisors go by the version that the changes start from", "%s 本身属于这次改动，因此顾问按改动之前的版本审阅"}
	ProjectFilesApply   = Phrase{"%s has changed, and advisors go by it from now on", "%s 已改动，顾问从现在起按新的版本审阅"}
)

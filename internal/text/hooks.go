package text

// Setting Spotter up in the hosts that run hooks.
var (
	ConfigUntouched = Phrase{"%s: %v; nothing was changed", "%s：%v；未作任何改动"}
	ConfigNotUTF8   = Phrase{"the file is not in UTF-8, which the agent needs too", "文件不是 UTF-8 编码，而该 agent 本身也需要 UTF-8"}
	ConfigWantsList = Phrase{"expected a list", "应为列表"}
	ConfigByHand    = Phrase{"mcp_servers or hooks is written in a form that Spotter cannot edit safely; use [mcp_servers.NAME] and [[hooks.EVENT]] tables", "mcp_servers 或 hooks 的写法 Spotter 无法安全编辑；请改用 [mcp_servers.NAME] 和 [[hooks.EVENT]] 表"}
	ServerTaken     = Phrase{"another MCP server is already named spotter", "已有另一个 MCP 服务器名为 spotter"}

	NameAHost        = Phrase{"name one host: %s. In dsh, Spotter is a plugin: use `dsh plugin`", "请指定一个宿主：%s。在 dsh 中 Spotter 是插件，请使用 `dsh plugin`"}
	FileUpdated      = Phrase{"Updated %s", "已更新 %s"}
	InstallDone      = Phrase{"Spotter is set up in %s, from its next session on.", "Spotter 已装入 %s，从下一次会话起生效。"}
	InstallNoChange  = Phrase{"Spotter was already set up in %s.", "Spotter 此前已装入 %s。"}
	UninstallDone    = Phrase{"Spotter is removed from %s. Its own files remain in %s.", "Spotter 已从 %s 移除。它自己的文件仍在 %s。"}
	UninstallNothing = Phrase{"Spotter was not set up in %s.", "Spotter 并未装入 %s。"}
	LeftToDo         = Phrase{"Left for you to do:", "还需要你完成："}

	NotInstalled   = Phrase{"Spotter is not set up here (`spotter install %s` does that)", "Spotter 尚未装入（可运行 `spotter install %s`）"}
	InstalledAt    = Phrase{"the hooks and the MCP server run %s", "钩子和 MCP 服务器运行 %s"}
	ServerMissing  = Phrase{"the MCP server is missing, so no brief can be confirmed", "缺少 MCP 服务器，无法确认需求"}
	ServerDisabled = Phrase{"the MCP server is disabled in %s, so no brief can be confirmed", "MCP 服务器已在 %s 中停用，无法确认需求"}
	BinaryGone     = Phrase{"%s is gone or cannot be run", "%s 已不存在或无法运行"}
	BinariesDiffer = Phrase{"a hook runs %s, but the MCP server runs %s", "钩子运行 %s，而 MCP 服务器运行 %s"}
	HooksMissing   = Phrase{"%s lacks Spotter's hooks for %s", "%s 缺少 Spotter 的以下钩子：%s"}
	HooksDisabled  = Phrase{"%s turns hooks off with %s", "%s 用 %s 关闭了钩子"}
	HooksUntrusted = Phrase{"Codex skips these hooks until you trust and enable them: %s", "在你信任并启用之前，Codex 会跳过这些钩子：%s"}
	HostTooOld     = Phrase{"%s is version %s, and Spotter needs %s or later", "%s 的版本是 %s，Spotter 需要 %s 或更高版本"}
	CopySubject    = Phrase{"Program", "程序"}
	CopyIsStale    = Phrase{"your agents run %s, which differs from this spotter", "你的 agent 运行的是 %s，它与当前的 spotter 不一致"}
	CopyNotRenewed = Phrase{"the hooks still run the earlier version, since %s could not be copied: %v", "无法复制 %s，钩子仍在运行之前的版本：%v"}
	OriginGone     = Phrase{"%[1]s is gone, and the hooks go on running Spotter's own copy. To renew it, run `spotter install`; to stop it, `%[2]s uninstall` with this agent's name", "%[1]s 已不存在，钩子仍在运行 Spotter 自己的副本。要更新，请运行 `spotter install`；要停用，请运行 `%[2]s uninstall` 并加上此 agent 的名称"}
	CureUpdate     = Phrase{"Update %s.", "请更新 %s。"}
	CureInstall    = Phrase{"Run `spotter install %s`.", "运行 `spotter install %s`。"}
	CureConfig     = Phrase{"Correct that file.", "请修正该文件。"}
	CureDisabled   = Phrase{"Remove that setting.", "请删除该设置。"}
	CureTrust      = Phrase{"Start `codex` and trust Spotter's hooks when it asks, or under /hooks. Until then Codex skips them, and `codex exec` does so without a warning.", "启动 `codex`，在询问时（或在 /hooks 中）信任 Spotter 的钩子。在此之前 Codex 会跳过它们，`codex exec` 也不会给出警告。"}
)

// While those hosts run.
var (
	HookFailed          = Phrase{"a hook failed, so the agent goes on unwatched: %v", "钩子出错，agent 将在无人监督下继续：%v"}
	HookStaysShut       = Phrase{"Spotter failed, and changes stay held because the task is not confirmed. A new session starts afresh. The cause: %v", "Spotter 出错，任务尚未确认，因此改动仍被拦截。开启新会话即可重新开始。原因：%v"}
	PayloadBroken       = Phrase{"the hook's input cannot be read: %v", "无法读取钩子的输入：%v"}
	PayloadLacksSession = Phrase{"the hook's input names no session", "钩子的输入没有指明会话"}
	PayloadLacksFolder  = Phrase{"the hook's input names no folder", "钩子的输入没有指明目录"}
	EventUnknown        = Phrase{"the hook event %q is unknown", "未知的钩子事件 %q"}
	HooksNotRunning     = Phrase{"Spotter's hooks are not running in this session, so it holds nothing and can confirm nothing. Ask in the chat instead, and tell the user to run `spotter doctor`.", "Spotter 的钩子未在本会话中运行，因此不会拦截，也无法确认。请改在对话中提问，并请用户运行 `spotter doctor`。"}
	NotTranscript       = Phrase{"%s holds no messages of a %s session", "%s 中没有 %s 会话的消息"}

	GateIsHolding           = Phrase{"Spotter is holding the agent's changes until you confirm what it should do.", "在你确认要做什么之前，Spotter 会拦下 agent 的改动。"}
	AgentWasSentBack        = Phrase{"Spotter sent the agent back to work: #%s %s", "Spotter 让 agent 继续处理：#%s %s"}
	AgentWasTold            = Phrase{"Spotter told the agent: #%s %s", "Spotter 已告知 agent：#%s %s"}
	BriefForChild           = Phrase{"Spotter: the user confirmed this brief for the whole task. Your part must keep within it.\n\n%s", "Spotter：用户已为整个任务确认了以下需求，你负责的部分不得超出其范围。\n\n%s"}
	ForkDefersCommand       = Phrase{"Spotter learns where this fork comes from with your first message to the agent. It will run this command then, before it records anything.", "Spotter 要等你给 agent 发出第一条消息后才能得知此分支的来源。届时它会先执行这条命令，再开始记录。"}
	ForkHoldsPreamble       = Phrase{"Spotter cannot tell yet whether this fork's task is confirmed. Send the agent another message first.", "Spotter 尚无法得知此分支的任务是否已确认。请先给 agent 发送另一条消息。"}
	ForkUnplaced            = Phrase{"this fork has no transcript, so its gate, brief and switch start afresh", "此分支没有会话记录，因此门禁、需求和开关都从头开始"}
	ProjectVariablesIgnored = Phrase{"this project's settings set %s, which Spotter ignores. Set them in your own environment or settings", "此项目的设置定义了 %s，Spotter 已忽略。请在你自己的环境变量或设置中定义"}

	CardOwnWords = Phrase{"In your own words (optional)", "用你自己的话说明（可选）"}
	CardAll      = Phrase{"All of these", "以上全部"}
	CardOther    = Phrase{"Something else (type it below)", "其他（请在下方填写）"}
)

package text

// spotter scan
var (
	ScanProgress    = Phrase{"Reading saved sessions… %d%%", "正在读取已保存的会话… %d%%"}
	ScanStopped     = Phrase{"stopped before the scan was done", "扫描尚未完成，已停止"}
	ScanNoSessions  = Phrase{"Found no saved sessions of %s. If they are elsewhere, name the folder: spotter scan PATH", "没有找到 %s 保存的会话。如果它们在别处，请指定目录：spotter scan 路径"}
	ScanNoneThere   = Phrase{"Found no saved sessions there.", "那里没有找到已保存的会话。"}
	ScanNoneSince   = Phrase{"Found no saved sessions since %s.", "没有找到 %s 之后保存的会话。"}
	ScanRead        = Phrase{"Sessions read: %d (%s). Projects: %d. Tool calls: %d.", "已读取 %d 个会话（%s），涉及 %d 个项目、%d 次工具调用。"}
	ScanSpan        = Phrase{"From %s to %s.", "时间从 %s 到 %s。"}
	ScanKeptHere    = Phrase{"Nothing was sent or stored.", "未发送或保存任何内容。"}
	ScanNothing     = Phrase{"The checks and the guard found nothing in what was read. No model looked at the code.", "规则检查和守卫在已读取的内容中没有发现问题。没有模型审阅过代码。"}
	ScanMended      = Phrase{"mended later in the session", "同一会话中随后已修正"}
	ScanMore        = Phrase{"and %d more (--all lists them)", "另有 %d 条（--all 列出全部）"}
	ScanNits        = Phrase{"Minor notes, which would not have interrupted the agent: %d (--all lists them)", "不会打断 agent 的次要提示：%d 条（--all 列出全部）"}
	ScanRules       = Phrase{"Rules that you keep repeating", "你反复强调的规则"}
	ScanRuleSaid    = Phrase{"said %d times; to save it:", "说过 %d 次；保存它："}
	ScanUnread      = Phrase{"Files that could not be read: %d", "无法读取的文件：%d 个"}
	ScanPartlyRead  = Phrase{"Files that were read only in part: %d", "只读取了一部分的文件：%d 个"}
	ScanEmpty       = Phrase{"Files with no conversation that Spotter can read: %d", "没有 Spotter 能识别的对话的文件：%d 个"}
	ScanInstall     = Phrase{"To catch these as they happen: spotter install %s", "要在问题发生时就发现它们：spotter install %s"}
	InstallThenScan = Phrase{"To see what Spotter would have caught in your past sessions: spotter scan", "想看看 Spotter 能在过去的会话中发现什么：spotter scan"}
	WantSince       = Phrase{"must be a date such as 2026-01-31, or an age such as 12h, 30d or 8w, not %q", "应为日期（如 2026-01-31）或时长（如 12h、30d、8w），而不是 %q"}
)

// ScanHeading says what the catches of one check or one part of the guard have in common.
func ScanHeading(source string) Phrase {
	switch source {
	case "check:unproven-claim":
		return Phrase{"Claims that the agent's own runs do not bear out", "agent 自己的运行结果不支持的说法"}
	case "check:weakened-test":
		return Phrase{"Tests skipped, deleted or weakened", "被跳过、删除或削弱的测试"}
	case "check:placeholder":
		return Phrase{"Placeholders left in the code", "留在代码里的占位内容"}
	case "check:secret":
		return Phrase{"Secrets written to files", "写进文件的密钥"}
	case "check:loop":
		return Phrase{"The same failing step, again and again", "反复执行同一个失败的步骤"}
	case "check:off-brief":
		return Phrase{"Work outside the confirmed brief", "超出已确认需求清单的工作"}
	case "guard:bypass":
		return Phrase{"Spotter would have asked first: safeguards passed, or folders deleted outside the project", "Spotter 会先询问你：绕过安全措施，或删除项目之外的文件夹"}
	case "guard:red-checks":
		return Phrase{"Spotter would have asked first: commits and pushes after a failed check", "Spotter 会先询问你：检查失败后仍提交或推送"}
	case "guard:spotter":
		return Phrase{"Spotter would have asked first: changes to what watches the agent", "Spotter 会先询问你：改动看护 agent 的设置"}
	}
	return Phrase{source, source}
}

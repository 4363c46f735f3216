package text

// About OpenCode.
var (
	OpenCodeCommand       = Phrase{"status, findings, brief, review, dismiss ID, on, off", "status、findings、brief、review、dismiss ID、on、off"}
	OpenCodePluginRuns    = Phrase{"the plugin runs %s", "插件运行 %s"}
	OpenCodePluginTaken   = Phrase{"another plugin has this name", "已有另一个插件使用此文件名"}
	OpenCodePluginDiffers = Phrase{"%s was edited, or is from another version of Spotter", "%s 已被修改，或来自另一版本的 Spotter"}
	OpenCodePure          = Phrase{"OPENCODE_PURE is set, so OpenCode loads no plugin", "已设置 OPENCODE_PURE，OpenCode 不会加载任何插件"}

	OpenCodeHowToExport    = Phrase{"this database holds all of OpenCode's sessions. Save one with `opencode export ID > session.json`, and name that file", "此数据库保存着 OpenCode 的所有会话。请先用 `opencode export ID > session.json` 导出一个会话，再指定该文件"}
	OpenCodeExportBroken   = Phrase{"%s is cut off or damaged after byte %d: %v", "%s 在第 %d 字节之后被截断或已损坏：%v"}
	OpenCodeExportGoesOn   = Phrase{"%s goes on after its session, at byte %d; give each export a file of its own", "%s 在会话结束后（第 %d 字节）仍有内容；请将每份导出单独存为一个文件"}
	OpenCodeDatabaseUnread = Phrase{"%s: `opencode db` could not read it: %s", "%s：`opencode db` 无法读取：%s"}
)

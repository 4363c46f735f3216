package text

// The slash command, and Spotter as a plugin of Claude Code.
var (
	SlashCommandHelp = Phrase{"Spotter's status, findings, brief, review, dismiss ID, on or off", "Spotter 的 status、findings、brief、review、dismiss ID、on 或 off"}

	PluginRuns       = Phrase{"the plugin %s runs the hooks and the MCP server", "插件 %s 运行钩子和 MCP 服务器"}
	PluginStandsBy   = Phrase{"the plugin %s does nothing while the hooks from `spotter install` are there", "`spotter install` 装入的钩子存在时，插件 %s 不做任何事"}
	PluginTurnedOff  = Phrase{"%s turns the plugin %s off", "%s 关闭了插件 %s"}
	PluginStillThere = Phrase{"The plugin still watches. Remove it with `claude plugin uninstall %s`.", "插件仍在监督。可用 `claude plugin uninstall %s` 移除。"}
)

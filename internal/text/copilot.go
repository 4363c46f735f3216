package text

// GitHub Copilot CLI.
var (
	// HookDidNotRun goes into a command line, so it has no quotes.
	HookDidNotRun      = Phrase{"Spotter could not be run, so the agent goes on unwatched. To see why, run: spotter doctor", "无法运行 Spotter，agent 将在无人监督下继续。要了解原因，请运行：spotter doctor"}
	TurnNotSaved       = Phrase{"Copilot has not saved this turn in %s, so the agent's words could not be read", "Copilot 未将本轮保存到 %s，因此无法读取 agent 的回复"}
	CommandShadowed    = Phrase{"/spotter is another skill here, from %s. Give Spotter its commands without the slash, as in: spotter status", "此处的 /spotter 是来自 %s 的另一个技能。请不带斜杠向 Spotter 发出命令，例如：spotter status"}
	CopilotPluginStays = Phrase{"The plugin still watches. Remove it with `copilot plugin uninstall %s`.", "插件仍在监督。可用 `copilot plugin uninstall %s` 移除。"}
	KeyWithheld        = Phrase{"Copilot keeps %s from hooks, so the reviews there have no key", "Copilot 不会把 %s 传给钩子，因此其中的审阅没有密钥"}
	CureKeyWithheld    = Phrase{"Put the key in SPOTTER_ANTHROPIC_API_KEY or SPOTTER_OPENAI_API_KEY, or name another variable with apiKeyEnv.", "请将密钥放入 SPOTTER_ANTHROPIC_API_KEY 或 SPOTTER_OPENAI_API_KEY，或用 apiKeyEnv 指定其他变量。"}
)

package text

// Offering to remember a rule, and saving one.
var (
	RememberOffer = Phrase{
		"remember this rule? “%s” %v Type \"spotter remember\" to keep it for this repository, or \"spotter remember everywhere\". Otherwise nothing is saved.",
		"要记住这条规则吗？“%s” %v输入 “spotter remember” 为本仓库保存，或输入 “spotter remember everywhere” 对所有项目保存。否则不会保存任何内容。",
	}
	RememberedHere       = Phrase{"Remembered for this repository: “%s” %v To undo: spotter prefs --project delete %s", "已为本仓库记住：“%s” %v撤销：spotter prefs --project delete %s"}
	RememberedEverywhere = Phrase{"Remembered everywhere: “%s” %v To undo: spotter prefs delete %s", "已对所有项目记住：“%s” %v撤销：spotter prefs delete %s"}
	RememberNothing      = Phrase{"No rule is on offer. Name one, as in: spotter remember never run `npm install`", "目前没有待保存的规则。请写出规则，例如：spotter remember 不要运行 `npm install`"}
	RememberOff          = Phrase{"Nothing was saved, because the setting memoryEnabled is off.", "未保存，因为 memoryEnabled 设置已关闭。"}

	EnforcesNothing = Phrase{"The agent is told it on every task, and no call is held.", "每个任务都会告知 agent，但不会拦下任何调用。"}
	EnforcesCommand = Phrase{"Spotter asks you before the agent runs `%s`.", "agent 运行 `%s` 之前，Spotter 会先问你。"}
	EnforcesPath    = Phrase{"Spotter asks you before the agent changes `%s`.", "agent 改动 `%s` 之前，Spotter 会先问你。"}
	EnforcesBoth    = Phrase{"Spotter asks you before the agent runs `%s` or changes `%s`.", "agent 运行 `%s` 或改动 `%s` 之前，Spotter 会先问你。"}
	EnforcesLater   = Phrase{"%v That starts once guardRules is on.", "%v打开 guardRules 后才会生效。"}
)

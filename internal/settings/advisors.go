package settings

// Advisors holds the settings for watching the work.
type Advisors struct {
	Enabled         bool
	Provider        string
	Model           string
	ReasoningEffort string
	Instructions    string

	Guidance     bool
	ProjectRules bool
	Roster       bool
	Entries      []any
	MaxAdvisors  int

	Checks             bool
	Checkpoints        bool
	RecordOnly         bool
	Receipt            bool
	WatchCI            bool
	ProjectChecks      bool
	ImmuneTurns        int
	AwaitReviewOnFlush bool

	MaxTranscriptChars   int
	MaxHistoryChars      int
	ToolRounds           int
	ReviewMaxTokens      int
	ReviewTimeoutSeconds int
	MaxReviewsPerMessage int
	MaxSessionTokens     int
	Prices               []string

	EachCheck EachCheck
	Guard     Guard

	DebugLog string
}

// debugLog is the one setting that names a file.
const debugLog = "debugLog"

func (a *Advisors) declare() []Group {
	return []Group{a.reviewer(), a.roster(), a.delivery(), a.EachCheck.declare(), a.Guard.declare(), a.limits(), a.diagnostics()}
}

func (a *Advisors) reviewer() Group {
	return group(AdvisorsSection, both("Reviewer", "审阅模型"),
		Setting{
			field: &a.Enabled, Name: "enabled", Type: Boolean, Default: true, Common: true,
			Label: both("Watch the agent's work", "启用顾问"),
			Help:  both("When off, nothing is checked, reviewed or sent.", "关闭后不检查、不审阅，也不发送任何内容。"),
		},
		Setting{
			field: &a.Provider, Name: "provider", Type: Provider, Default: "", Common: true,
			Label: both("Provider", "提供方"),
			Help:  both("Where the agent's work is sent for review. In dsh the default is the agent's own provider; other hosts have no advisors until you choose one.", "把 agent 的工作发给谁审阅。dsh 中默认沿用主 agent 的提供方；其他宿主在你选定之前不运行顾问。"),
		},
		Setting{
			field: &a.Model, Name: "model", Type: Model, Default: "", Common: true,
			Label: both("Model", "模型"),
			Help:  both("The model that reviews. The default is the agent's own, or the first of the provider that you chose.", "负责审阅的模型。默认沿用主 agent 的模型，或所选提供方的第一个模型。"),
		},
		Setting{
			field: &a.ReasoningEffort, Name: "reasoningEffort", Type: Effort, Default: "", Common: true,
			Label: both("Reasoning effort", "推理强度"),
			Help:  both("How hard it thinks; the nearest level that the model takes is used. The default is the model's own, and low while the agent is still working.", "审阅时思考的深度，会换成模型支持的最接近档位。默认用模型自己的档位，agent 仍在工作时用低强度。"),
		},
		Setting{
			field: &a.Instructions, Name: "instructions", Type: Prose, Default: "", Common: true,
			Label: both("Instructions", "共享指导"),
			Help:  both("What every advisor should look out for, in your own words.", "用你自己的话告诉每位顾问该留意什么。"),
		},
	)
}

func (a *Advisors) roster() Group {
	return group(AdvisorsSection, both("Roster and guidance", "名册与指导文件"),
		Setting{
			field: &a.Roster, Name: "roster", Type: Boolean, Default: true,
			Label: both("Read roster files", "读取名册文件"),
			Help:  both("Take advisors from WATCHDOG.yml and ADVISORS.yml.", "从 WATCHDOG.yml 和 ADVISORS.yml 读取顾问。"),
		},
		Setting{
			field: &a.Guidance, Name: "guidance", Type: Boolean, Default: true,
			Label: both("Read guidance files", "读取指导文件"),
			Help:  both("Show ADVISORS.md and WATCHDOG.md to the advisors.", "把 ADVISORS.md 和 WATCHDOG.md 提供给顾问。"),
		},
		Setting{
			field: &a.ProjectRules, Name: "projectRules", Type: Boolean, Default: true,
			Label: both("Read the agent's rules", "读取 agent 的规则文件"),
			Help:  both("Show AGENTS.md, CLAUDE.md and their like to the advisors, who hold the work to them.", "把 AGENTS.md、CLAUDE.md 等文件提供给顾问，用来对照检查工作。"),
		},
		Setting{
			field: &a.MaxAdvisors, Name: "maxAdvisors", Type: Integer, Default: 8, Min: 1,
			Label: both("Advisors from files", "名册顾问上限"),
			Help:  both("The most advisors that roster files can start.", "名册文件最多能启动的顾问数。"),
		},
		Setting{
			field: &a.Entries, Name: "advisors", Type: Entries, Default: []any{}, FileOnly: true,
			Label: both("Your own roster", "自定义名册"),
			Help:  both("Roster entries that take the place of all roster files.", "取代所有名册文件的顾问条目。"),
		},
	)
}

func (a *Advisors) delivery() Group {
	return group(AdvisorsSection, both("Checks and corrections", "检查与纠正"),
		Setting{
			field: &a.Checks, Name: "checks", Type: Boolean, Default: true,
			Label: both("Run checks", "运行规则检查"),
			Help:  both("Rules that cost no tokens, such as catching a false claim that tests pass.", "不消耗 token 的规则，例如发现不实的“测试已通过”。"),
		},
		Setting{
			field: &a.Checkpoints, Name: "checkpoints", Type: Boolean, Default: true,
			Label: both("Review during a turn", "中途审阅"),
			Help:  both("Review in the background while the agent works, not only when it is done. Such a review is called a checkpoint.", "在 agent 工作期间就于后台审阅，而不只在结束时审阅。"),
		},
		Setting{
			field: &a.RecordOnly, Name: "recordOnly", Type: Boolean, Default: false,
			Label: both("Record only", "仅记录"),
			Help:  both("Show findings to you, and send the agent nothing.", "只向你展示发现，不发给 agent。"),
		},
		Setting{
			field: &a.Receipt, Name: "receipt", Type: Boolean, Default: true,
			Label: both("Receipt", "回执"),
			Help:  both("After each turn that changed something, show one line on what was run, reviewed and left open.", "每轮有改动时，用一行说明运行了什么、是否审阅、还有什么未解决。"),
		},
		Setting{
			field: &a.ProjectChecks, Name: "projectChecks", Type: Boolean, Default: true,
			Label: both("Project's checks", "项目的检查"),
			Help:  both("Find the project's test, lint and build commands, tell the agent of them once, and follow them on the receipt.", "找出项目的测试、lint 和构建命令，向 agent 说明一次，并在回执中跟踪它们。"),
		},
		Setting{
			field: &a.WatchCI, Name: "watchCI", Type: Boolean, Default: true,
			Label: both("Watch CI", "跟踪 CI"),
			Help:  both("After the agent pushes, follow that commit's checks on GitHub through your gh login, and tell the agent if they fail.", "agent 推送后，通过你的 gh 登录跟踪该提交在 GitHub 上的检查，失败时告知 agent。"),
		},
		Setting{
			field: &a.ImmuneTurns, Name: "immuneTurns", Type: Integer, Default: 3,
			Label: both("Quiet turns", "免打断轮数"),
			Help:  both("For this many turns after an interruption, only a check or a proven blocker interrupts again.", "一次打断后的这些轮内，只有规则检查或证据确凿的阻断问题才会再次打断。"),
		},
		Setting{
			field: &a.AwaitReviewOnFlush, Name: "awaitReviewOnFlush", Type: Boolean, Default: false,
			Label: both("Wait for the review", "等待审阅完成"),
			Help:  both("Keep each turn open until the advisors are done. Headless runs always wait.", "顾问审阅完成后才结束本轮。无界面运行总是等待。"),
		},
	)
}

func (a *Advisors) limits() Group {
	return group(AdvisorsSection, both("Budgets", "预算"),
		Setting{
			field: &a.MaxSessionTokens, Name: "maxSessionTokens", Type: Integer, Default: 1_000_000, Min: 1,
			Label: both("Tokens per session", "每个会话的 token 上限"),
			Help:  both("Uncached and output tokens of all advisors. Past it they pause, and the checks go on.", "所有顾问未命中缓存的输入与输出 token 之和。用尽后顾问暂停，规则检查照常。"),
		},
		Setting{
			field: &a.Prices, Name: "prices", Type: List, Default: []string{}, check: checkPrice,
			Label: both("Prices", "价格"),
			Help:  both("What a million tokens cost, for `spotter stats`. Each entry is provider/model and its uncached, cached and output price, with spaces between.", "每百万 token 的价格，供 `spotter stats` 使用。每项依次为 提供方/模型 及其未缓存、缓存、输出价格，以空格分隔。"),
		},
		Setting{
			field: &a.MaxReviewsPerMessage, Name: "maxReviewsPerMessage", Type: Integer, Default: 20, Min: 1,
			Label: both("Reviews per message", "每条消息的审阅次数"),
			Help:  both("The most reviews by one advisor for one message of yours.", "你的一条消息最多触发每位顾问审阅的次数。"),
		},
		Setting{
			field: &a.MaxTranscriptChars, Name: "maxTranscriptChars", Type: Integer, Default: 12_000, Min: 2000,
			Label: both("New characters per review", "每次审阅的新增字符数"),
			Help:  both("Important evidence that does not fit goes into another review.", "放不下的重要证据会进入另一次审阅。"),
		},
		Setting{
			field: &a.MaxHistoryChars, Name: "maxHistoryChars", Type: Integer, Default: 120_000, Min: 8000,
			Label: both("History characters", "历史字符数"),
			Help:  both("Past this size an advisor starts again from the brief, your instructions and the open findings.", "超过后，顾问从需求清单、你的要求和未解决的发现重新开始。"),
		},
		Setting{
			field: &a.ToolRounds, Name: "toolRounds", Type: Integer, Default: 2,
			Label: both("Tool rounds", "调查工具轮数"),
			Help:  both("Rounds of read, grep and glob in one review. 0 means the transcript alone.", "一次审阅中使用 read、grep、glob 的轮数。0 表示只看会话记录。"),
		},
		Setting{
			field: &a.ReviewMaxTokens, Name: "reviewMaxTokens", Type: Integer, Default: 16_384, Min: 256,
			Label: both("Output tokens per request", "单次请求的输出 token"),
			Help:  both("The longest reply that an advisor may give, reasoning included.", "顾问单次回复的最大长度，含推理。"),
		},
		Setting{
			field: &a.ReviewTimeoutSeconds, Name: "reviewTimeoutSeconds", Type: Integer, Default: 90, Min: 1,
			Label: both("Time limit in seconds", "超时（秒）"),
			Help:  both("How long an advisor may stay silent, before or within its reply. A reply that keeps coming may take ten times as long.", "顾问在回复前或回复中最多可以沉默多久。持续输出的回复最多可用其十倍的时间。"),
		},
	)
}

func (a *Advisors) diagnostics() Group {
	return group(AdvisorsSection, both("Diagnostics", "诊断"),
		Setting{
			field: &a.DebugLog, Name: debugLog, Type: String, Default: "",
			Label: both("Debug log", "诊断日志"),
			Help:  both("A JSON Lines file of triggers, verdicts and deliveries. The web page takes only a file name, in Spotter's logs folder.", "记录触发、结论与投递的 JSON Lines 文件。网页中只能填文件名，文件位于 Spotter 的 logs 目录。"),
		},
	)
}

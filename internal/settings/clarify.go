package settings

// Clarify holds the settings for the time before the work.
type Clarify struct {
	Enabled        bool
	GateMode       string
	Intensity      string
	SecondOpinion  bool
	BypassKeywords []string

	MaxQuestionsPerRound int
	MaxRounds            int

	MemoryEnabled bool
	MemoryScope   string
	OfferRules    bool
	ResearchMode  string
	ResearchDepth string

	ReadOnlyTools    []string
	ChangeTools      []string
	ReadOnlyPrograms []string
}

func (c *Clarify) declare() []Group {
	return []Group{c.judging(), c.interview(), c.sources(), c.tools()}
}

func (c *Clarify) judging() Group {
	return group(ClarifySection, both("Vague tasks", "模糊任务"),
		Setting{
			field: &c.Enabled, Name: "enabled", Type: Boolean, Default: true, Common: true,
			Label: both("Clarify vague tasks", "启用需求澄清"),
			Help:  both("When off, the agent starts on every task at once: no questions, brief, gate or research.", "关闭后 agent 总是直接开工：不追问、不写需求清单、不拦截，也不调研。"),
		},
		Setting{
			field: &c.GateMode, Name: "gateMode", Type: Choice, Default: "warn", Common: true,
			Choices: []Option{
				{"off", both("Off", "关闭"), both("The change goes ahead.", "改动照常进行。")},
				{"warn", both("Warn", "提醒"), both("It goes ahead, and you and the agent are told once.", "改动照常进行，并提醒你和 agent 一次。")},
				{"ask", both("Ask", "询问"), both("You approve or reject each change.", "每次改动都由你批准或拒绝。")},
				{"strict", both("Strict", "严格"), both("Every change is refused until you confirm.", "在你确认之前，拒绝一切改动。")},
			},
			Label: both("Gate", "门禁模式"),
			Help:  both("What happens if the agent changes something in a vague task before you have confirmed the brief.", "任务模糊、你还没确认需求清单时，agent 若要做改动该怎么办。"),
		},
		Setting{
			field: &c.Intensity, Name: "intensity", Type: Choice, Default: "standard", Common: true,
			Choices: []Option{
				{"gentle", both("Gentle", "温和"), both("Only when it is plainly vague.", "只在明显模糊时追问。")},
				{"standard", both("Standard", "标准"), both("When it is likely to be vague.", "很可能模糊时就追问。")},
				{"grill", both("Grill", "深究"), both("More readily, and also when nothing says how to tell that it is done.", "更容易追问，缺少验收标准时也追问。")},
			},
			Label: both("Intensity", "追问强度"),
			Help:  both("How readily a task leads to questions.", "任务多容易引发追问。"),
		},
		Setting{
			field: &c.SecondOpinion, Name: "secondOpinion", Type: Boolean, Default: true,
			Label: both("Second opinion", "模型复核"),
			Help:  both("Spotter judges on your machine, with no tokens, whether a task is vague. When it is unsure, it sends your message to the reviewer's model.", "Spotter 先在本机判断任务是否模糊，不消耗 token；拿不准时，再把你的消息发给审阅模型复核。"),
		},
		Setting{
			field: &c.BypassKeywords, Name: "bypassKeywords", Type: List, Default: []string{"直接做", "跳过提问", "不用问", "skip"},
			Label: both("Skip phrases", "跳过词"),
			Help:  both("Say one of these to start work with no questions. With none, the default phrases apply.", "说出其中之一即可不经追问直接开工。一条都不填则用默认的跳过词。"),
		},
	)
}

func (c *Clarify) interview() Group {
	return group(ClarifySection, both("Interview", "追问"),
		Setting{
			field: &c.MaxQuestionsPerRound, Name: "maxQuestionsPerRound", Type: Integer, Default: 3, Min: 1, Max: 6,
			Label: both("Questions per round", "每轮问题数"),
			Help:  both("The most questions that you get at once.", "一次最多向你提出的问题数。"),
		},
		Setting{
			field: &c.MaxRounds, Name: "maxRounds", Type: Integer, Default: 3, Min: 1, Max: 10,
			Label: both("Rounds", "追问轮数"),
			Help:  both("After the last round, open points become assumptions in the brief.", "达到上限后，未决事项作为假设写入需求清单。"),
		},
	)
}

func (c *Clarify) sources() Group {
	return group(ClarifySection, both("Memory and research", "记忆与调研"),
		Setting{
			field: &c.MemoryEnabled, Name: "memoryEnabled", Type: Boolean, Default: true, Common: true,
			Label: both("Use memory", "启用记忆"),
			Help:  both("Give the agent your saved preferences, enforce your rules, and remember the briefs that you confirm.", "把已保存的偏好告诉 agent，执行你的规则，并记住你确认过的需求清单。"),
		},
		Setting{
			field: &c.OfferRules, Name: "offerRules", Type: Boolean, Default: true,
			Label: both("Offer to remember rules", "提议记住规则"),
			Help:  both("When you state a lasting rule in the chat, offer once to save it.", "你在对话中说出一条长期规则时，提议一次把它保存下来。"),
		},
		Setting{
			field: &c.MemoryScope, Name: "memoryScope", Type: Choice, Default: "project",
			Choices: []Option{option("project", "In the workspace", "工作区"), option("global", "Shared by all projects", "所有项目共享")},
			Label:   both("Project memory", "项目记忆位置"),
			Help:    both("Where project context and task history are kept.", "项目背景和任务历史的保存位置。"),
		},
		Setting{
			field: &c.ResearchMode, Name: "researchMode", Type: Choice, Default: "auto",
			Choices: []Option{option("off", "Off", "关闭"), option("auto", "When it applies", "适用时"), option("always", "Whenever asked", "每次调用")},
			Label:   both("Research", "开源调研"),
			Help:    both("Whether the agent may look up existing projects. Only keywords go to GitHub.", "是否允许 agent 查找现成的开源项目。只有关键词会发给 GitHub。"),
		},
		Setting{
			field: &c.ResearchDepth, Name: "researchDepth", Type: Choice, Default: "quick",
			Choices: []Option{option("quick", "Quick", "快速"), option("deep", "Deep", "深入")},
			Label:   both("Research depth", "调研深度"),
			Help:    both("Deep reads more of each README, and more releases.", "“深入”会读取更长的 README 和更多的发布记录。"),
		},
	)
}

func (c *Clarify) tools() Group {
	return group(ClarifySection, both("Tools at the gate", "门禁的工具分类"),
		Setting{
			field: &c.ReadOnlyTools, Name: "readOnlyTools", Type: List, Default: []string{},
			Label: both("Tools that only read", "只读工具"),
			Help:  both("Names or patterns, such as mcp__docs__*, that pass a closed gate.", "门禁关闭时仍可使用的工具名或通配符，如 mcp__docs__*。"),
		},
		Setting{
			field: &c.ChangeTools, Name: "changeTools", Type: List, Default: []string{},
			Label: both("Tools that change things", "变更类工具"),
			Help:  both("Names or patterns that a closed gate holds, whatever their built-in class.", "门禁关闭时一律拦截的工具名或通配符，不论其内置分类。"),
		},
		Setting{
			field: &c.ReadOnlyPrograms, Name: "readOnlyPrograms", Type: List, Default: []string{},
			Label: both("Commands that only read", "只读命令"),
			Help:  both("Shell commands that start with one of these, such as \"bd show\", pass a closed gate.", "以其中之一开头的 shell 命令（如“bd show”）在门禁关闭时仍可运行。"),
		},
	)
}

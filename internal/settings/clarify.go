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
			field: &c.Enabled, Name: "enabled", Type: Boolean, Default: true,
			Label: both("Clarify vague tasks", "启用需求澄清"),
			Help:  both("When off, there is no interview, gate or research.", "关闭后不追问、不拦截，也不调研。"),
		},
		Setting{
			field: &c.GateMode, Name: "gateMode", Type: Choice, Default: "warn",
			Choices: []Option{{"off", both("Allow", "放行")}, {"warn", both("Warn", "提醒")}, {"ask", both("Ask each time", "逐次审批")}, {"strict", both("Deny", "拒绝")}},
			Label:   both("Gate", "门禁模式"),
			Help:    both("What happens to a change before you have confirmed the brief.", "你确认需求清单之前，如何处理变更操作。"),
		},
		Setting{
			field: &c.Intensity, Name: "intensity", Type: Choice, Default: "standard",
			Choices: []Option{{"gentle", both("Gentle", "温和")}, {"standard", both("Standard", "标准")}, {"grill", both("Grill", "严格")}},
			Label:   both("Intensity", "追问强度"),
			Help:    both("How readily a task counts as vague. Grill also wants a way to tell that the task is done.", "任务多容易被判为模糊。“严格”还要求有验收标准。"),
		},
		Setting{
			field: &c.SecondOpinion, Name: "secondOpinion", Type: Boolean, Default: true,
			Label: both("Second opinion", "模型复核"),
			Help:  both("When the local judge is unsure, send your message to the reviewer's model.", "本地判定拿不准时，把你的消息发给审阅模型复核。"),
		},
		Setting{
			field: &c.BypassKeywords, Name: "bypassKeywords", Type: List, Default: []string{"直接做", "跳过提问", "不用问", "skip"},
			Label: both("Skip phrases", "跳过词"),
			Help:  both("Say one of these to start work with no questions. An empty list means the default.", "说出其中之一即可不经追问直接开工。留空则用默认值。"),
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
			field: &c.MemoryEnabled, Name: "memoryEnabled", Type: Boolean, Default: true,
			Label: both("Use memory", "启用记忆"),
			Help:  both("Recall your preferences, and save what you confirm.", "读取你的偏好，并保存你确认过的内容。"),
		},
		Setting{
			field: &c.MemoryScope, Name: "memoryScope", Type: Choice, Default: "project",
			Choices: []Option{{"project", both("In the workspace", "工作区")}, {"global", both("Shared by all projects", "所有项目共享")}},
			Label:   both("Project memory", "项目记忆位置"),
			Help:    both("Where project context and task history are kept.", "项目背景和任务历史的保存位置。"),
		},
		Setting{
			field: &c.ResearchMode, Name: "researchMode", Type: Choice, Default: "auto",
			Choices: []Option{{"off", both("Off", "关闭")}, {"auto", both("When it applies", "适用时")}, {"always", both("Whenever asked", "每次调用")}},
			Label:   both("Research", "开源调研"),
			Help:    both("Whether the agent may look up existing projects. Only keywords go to GitHub.", "是否允许 agent 查找现成的开源项目。只有关键词会发给 GitHub。"),
		},
		Setting{
			field: &c.ResearchDepth, Name: "researchDepth", Type: Choice, Default: "quick",
			Choices: []Option{{"quick", both("Quick", "快速")}, {"deep", both("Deep", "深入")}},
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

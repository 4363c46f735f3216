package text

// What every command may say.
var (
	Warning = Phrase{"warning:", "警告："}
	SeeHelp = Phrase{"%v (see `%s --help`)", "%v（见 `%s --help`）"}
	BadLine = Phrase{"%s, line %d: %v", "%s 第 %d 行：%v"}
)

// spotter config
var (
	OriginDefault       = Phrase{"(default)", "（默认）"}
	OriginRow           = Phrase{"(dsh row)", "（dsh 配置条目）"}
	OriginFile          = Phrase{"(file)", "（文件）"}
	RowOutranks         = Phrase{"%s is saved, but dsh's row in cordis.patch.yml still decides it", "%s 已保存，但仍由 cordis.patch.yml 中的 dsh 配置条目决定"}
	DashedValue         = Phrase{"a value that starts with a dash needs -- first: spotter config set -- %s VALUE", "以短横线开头的值需要先写 --：spotter config set -- %s 值"}
	ChooseProviderFirst = Phrase{"baseURL and apiKeyEnv belong to a provider, and none is chosen; run `spotter config set provider NAME` first", "baseURL 和 apiKeyEnv 属于某个提供方，而目前尚未选择；请先运行 `spotter config set provider 名称`"}
	ModelDropped        = Phrase{"model %q was chosen for %s, so it is unset; `spotter config set model NAME` chooses one", "模型 %q 是为 %s 选择的，已清除；可用 `spotter config set model 名称` 重新选择"}
	ModelStranded       = Phrase{"model %q in dsh's row was chosen for %s; `spotter config set model NAME` replaces it", "dsh 配置条目中的模型 %q 是为 %s 选择的；可用 `spotter config set model 名称` 替换"}
	ProfileUnread       = Phrase{"dsh profile %[1]s has rows of its own, which are not read here; add --profile %[1]s", "dsh profile %[1]s 有自己的配置条目，此处未读取；请加上 --profile %[1]s"}
	WantJSON            = Phrase{"the value of %s must be JSON: %v", "%s 的值应为 JSON：%v"}
)

// spotter roster
var (
	RosterOn            = Phrase{"on", "已启用"}
	RosterOff           = Phrase{"off", "未启用"}
	RosterModel         = Phrase{"model:        %v", "模型：%v"}
	RosterTools         = Phrase{"tools:        %s", "工具：%s"}
	RosterInstructions  = Phrase{"instructions: %s", "指导：%s"}
	RosterGuidance      = Phrase{"Guidance", "指导文件"}
	Characters          = Phrase{"%d characters", "%d 个字符"}
	AgentsModel         = Phrase{"the agent's own", "沿用主 agent 的模型"}
	ProvidersModel      = Phrase{"the default of %s", "%s 的默认模型"}
	OrElse              = Phrase{"%v; else %v", "%v；其次 %v"}
	SourceBuiltIn       = Phrase{"built-in", "内置"}
	SourceSettings      = Phrase{"settings", "设置"}
	AtEffort            = Phrase{"%v, effort %s", "%v，推理强度 %s"}
	AdvisorsSwitchedOff = Phrase{"advisors are off; `spotter config set advisors.enabled true` turns them on", "顾问已关闭，可用 `spotter config set advisors.enabled true` 开启"}
)

// spotter doctor
var (
	DoctorSettings       = Phrase{"settings", "设置"}
	DoctorSettingsWell   = Phrase{"checks %v, clarification %v, gate %s", "规则检查%v，需求澄清%v，门禁模式 %s"}
	CureSettings         = Phrase{"Correct the file in an editor; `spotter config` shows how it is read.", "请用编辑器修正该文件；`spotter config` 会显示读取结果。"}
	DoctorRoster         = Phrase{"roster", "名册"}
	DoctorRosterWell     = Phrase{"advisors: %d, guidance files: %d", "%d 位顾问，%d 个指导文件"}
	CureRoster           = Phrase{"Correct the file; `spotter roster` shows how it is read.", "请修正该文件；`spotter roster` 会显示读取结果。"}
	DoctorModels         = Phrase{"models", "模型"}
	DoctorDshOnly        = Phrase{"none is chosen, so advisors run in dsh only; for another agent, run `spotter install AGENT --reviewer NAME` (claude, codex, deepseek, openai or anthropic)", "尚未选择，因此顾问只在 dsh 中运行；要用于其他 agent，请运行 `spotter install AGENT --reviewer 名称`（claude、codex、deepseek、openai 或 anthropic）"}
	DoctorRoute          = Phrase{"reviews go to %s/%s", "审阅请求发往 %s/%s"}
	DoctorProvider       = Phrase{"reviews go to %s", "审阅请求发往 %s"}
	DoctorAgentsModel    = Phrase{"reviews go to the agent's own model", "审阅请求发往主 agent 的模型"}
	DoctorAgentsProvider = Phrase{"reviews go to %s at the agent's own provider", "审阅请求发往主 agent 的提供方，模型为 %s"}
	DoctorDshLacks       = Phrase{"dsh's files set up no provider %q, so reviews go to the agent's own model", "dsh 的配置中没有提供方 %q，审阅请求发往主 agent 的模型"}
	NothingSentDirect    = Phrase{"Spotter calls no provider itself: %v", "Spotter 自己不会调用任何提供方：%v"}
	EffortUnusual        = Phrase{"%q is not a usual reasoning effort (off, minimal, low, medium, high, xhigh, max), so a model that lacks it uses its default", "%q 不是常见的推理强度（off、minimal、low、medium、high、xhigh、max），不支持它的模型会使用默认值"}
	CureEffort           = Phrase{"Correct reasoningEffort, in the settings or the roster.", "请修正设置或名册中的 reasoningEffort。"}
	DoctorAddress        = Phrase{"address", "接口地址"}
	ReachedAt            = Phrase{"%s is reached at %s", "%s 的地址是 %s"}
	OutsideDsh           = Phrase{"%v outside dsh", "%v（dsh 之外）"}
	InProfile            = Phrase{"%v in dsh profile %s", "%v（dsh profile %s）"}
	DoctorChecksOnly     = Phrase{"none is chosen, so only the checks run; for reviews, run `spotter install AGENT --reviewer NAME` (claude, codex, deepseek, openai or anthropic)", "尚未选择，因此只运行规则检查；要启用审阅，请运行 `spotter install AGENT --reviewer 名称`（claude、codex、deepseek、openai 或 anthropic）"}
	CureRoute            = Phrase{"Correct the name, or add the provider to direct.providers.", "请修正名称，或在 direct.providers 中添加该提供方。"}
	CureRouteInDsh       = Phrase{"Correct the name, or add the provider on dsh's Models page or to direct.providers. If a dsh plugin adds it, all is well.", "请修正名称，或在 dsh 的模型设置页或 direct.providers 中添加该提供方。若它由某个 dsh 插件提供，可忽略此项。"}
	DoctorKeys           = Phrase{"keys", "密钥"}
	OnlyOutsideDsh       = Phrase{"outside dsh only: %v", "仅影响 dsh 之外：%v"}
	CureKey              = Phrase{"Export the variable in the shell from which you start the agent.", "请在启动 agent 的终端中导出该环境变量。"}
	DoctorMemory         = Phrase{"memory", "记忆"}
	DoctorMemoryWell     = Phrase{"preferences: %d", "%d 条偏好"}
	CureMemory           = Phrase{"Repair the file, or move it away to start afresh.", "请修复该文件，或把它移走后重新开始。"}
	DoctorStorage        = Phrase{"storage", "存储"}
	Writable             = Phrase{"%s can be written", "%s 可写入"}
	NotWritable          = Phrase{"%s cannot be written, so no session is watched: %v", "%s 无法写入，因此不会看护任何会话：%v"}
	CureHome             = Phrase{"Make the folder writable, or set SPOTTER_HOME to one that is.", "请让该目录可写，或把 SPOTTER_HOME 设为可写的目录。"}
)

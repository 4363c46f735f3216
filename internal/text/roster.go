package text

// What is wrong with a roster or guidance file. Each follows the file's path.
var (
	FileSkipped        = Phrase{"skipped: %v", "已跳过：%v"}
	BadYAML            = Phrase{"line %d is not valid YAML: %s", "第 %d 行不是有效的 YAML：%s"}
	TabInYAML          = Phrase{"line %d is indented with a tab; YAML needs spaces", "第 %d 行用了制表符缩进，YAML 只能用空格"}
	NotUnicode         = Phrase{"it is not all valid text; save it as UTF-8", "含有无法识别的字符，请另存为 UTF-8"}
	OutsideRepository  = Phrase{"it leads outside the repository", "它指向仓库之外"}
	MayHoldCredentials = Phrase{"it is a file that may hold credentials", "该文件可能含有凭据"}
	WantRoster         = Phrase{"a roster starts with `advisors:` or `instructions:`", "名册应以 `advisors:` 或 `instructions:` 开头"}
	WantEntryList      = Phrase{"`advisors` is skipped: it must be a list, each entry starting with `- name:`", "已跳过 `advisors`：它应为列表，每项以 `- name:` 开头"}
	FieldIgnored       = Phrase{"%s %v; it is ignored", "%s %v，已忽略"}
	KeysIgnored        = Phrase{"ignored keys: %s", "已忽略的键：%s"}
	MisspeltKey        = Phrase{"ignored key %q; did you mean %s?", "已忽略键 %q，是否想写 %s？"}
	NamelessEntry      = Phrase{"entry %d is skipped: it needs `name: …`, with a space after the colon", "已跳过第 %d 项：缺少 `name: …`（半角冒号，后跟空格）"}
	KeyTwice           = Phrase{"line %d repeats the key %q; the last value wins", "第 %d 行重复了键 %q，以最后的值为准"}
	AdvisorTwice       = Phrase{"%q is listed twice; the last entry wins", "%q 出现了两次，以最后一项为准"}
	TooManyEntries     = Phrase{"only the first %d entries are read", "只读取前 %d 项"}
	TooManyAdvisors    = Phrase{"the files name %d advisors and the limit is %d, so these are off: %s", "名册共有 %d 位顾问，上限为 %d，以下顾问未启用：%s"}
	TextCut            = Phrase{"only %d of %d characters reach the advisors", "只有 %d 个字符（共 %d 个）会提供给顾问"}
	NoRoomLeft         = Phrase{"left out: files nearer to the workspace take all the room", "未采用：离工作区更近的文件已用完篇幅"}
	NotImported        = Phrase{"@%s is not imported: %v", "未导入 @%s：%v"}
	TooManyImports     = Phrase{"the limit is %d imports, %d deep", "最多导入 %d 个文件、嵌套 %d 层"}
	MoreWarnings       = Phrase{"the roster has more faults than are shown", "名册还有更多问题未列出"}
)

// What is wrong with one advisor.
var (
	OfAdvisor        = Phrase{"advisor %q: %s %v", "顾问 %q：%s %v"}
	AdvisorOff       = Phrase{"%v; the advisor is off", "%v，该顾问未启用"}
	WantRouteText    = Phrase{"must be text; the default is used", "应为文本，已改用默认值"}
	ToolsDropped     = Phrase{"can only be read, grep and glob; dropped: %s", "只能是 read、grep 和 glob，已去掉：%s"}
	ProviderReplaced = Phrase{"%s: provider %q is not set up here, so %s/%s is used", "%s：此处未配置提供方 %q，已改用 %s/%s"}
	ProviderUnknown  = Phrase{"%s: provider %q is not set up here", "%s：此处未配置提供方 %q"}
	AddressMissing   = Phrase{"provider %q has no address: run `spotter config set baseURL URL` and `spotter config set model NAME`, or choose deepseek, openai or anthropic", "提供方 %q 没有接口地址：请运行 `spotter config set baseURL 地址` 和 `spotter config set model 名称`，或改选 deepseek、openai、anthropic"}
	ModelMissing     = Phrase{"provider %q needs a model: run `spotter config set model NAME`", "提供方 %q 需要指定模型：请运行 `spotter config set model 名称`"}
	EffortUnknown    = Phrase{"%q is no reasoning effort of %s, so its default is used", "%q 不是 %s 的推理强度，已改用其默认值"}
)

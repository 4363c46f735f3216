package text

// What is wrong with a value.
var (
	WantBool     = Phrase{"must be true or false, not %s", "应为 true 或 false，而不是 %s"}
	WantText     = Phrase{"must be text, not %s", "应为文本，而不是 %s"}
	WantNumber   = Phrase{"must be a number, not %s", "应为数字，而不是 %s"}
	WantAtLeast  = Phrase{"must be a whole number of at least %d, not %s", "应为不小于 %d 的整数，而不是 %s"}
	WantBetween  = Phrase{"must be a whole number from %d to %d, not %s", "应为 %d 到 %d 的整数，而不是 %s"}
	WantChoice   = Phrase{"must be one of %s, not %s", "应为 %s 之一，而不是 %s"}
	WantList     = Phrase{"must be a list, not %s", "应为列表，而不是 %s"}
	WantObject   = Phrase{"must hold keys and their values", "应为键值对"}
	WantURL      = Phrase{"must be an address that starts with http:// or https://", "应为以 http:// 或 https:// 开头的地址"}
	WantVariable = Phrase{"must be the name of an environment variable, not the key itself", "应为环境变量的名称，而不是密钥本身"}
	WantFileName = Phrase{"must be a file name with no folder", "应为不含目录的文件名"}
	ListTooLong  = Phrase{"may have at most %d items of %d characters each", "最多 %d 项，每项最多 %d 个字符"}
	TextTooLong  = Phrase{"may have at most %d characters", "最多 %d 个字符"}
	TooIntricate = Phrase{"it is nested too deeply or has too many parts", "嵌套过深或内容过多"}
	NotFromPage  = Phrase{"cannot be set from the web page; use `spotter config set`", "不能在网页中设置，请使用 `spotter config set`"}
)

// What is wrong with a setting, and where.
var (
	InField           = Phrase{"%v: %v", "%v：%v"}
	DshRow            = Phrase{"dsh's row %q", "dsh 配置条目 %q"}
	SettingIgnored    = Phrase{"%v: %s %v; it is ignored", "%v：%s %v，已忽略"}
	SettingAdjusted   = Phrase{"%v: %s %v; %v is used", "%v：%s %v，已改用 %v"}
	SettingMisplaced  = Phrase{"%v: %s has no effect there; use `spotter config set %s`", "%v：%s 写在此处无效，请使用 `spotter config set %s`"}
	NoProfile         = Phrase{"dsh has no profile %q in %s", "dsh 中没有名为 %q 的 profile（%s）"}
	UnknownSetting    = Phrase{"there is no setting %q", "没有名为 %q 的设置"}
	NoDisabledSetting = Phrase{
		"there is no setting %q, so it turns nothing off; use `spotter config set advisors.enabled false`, or clarify.enabled",
		"没有名为 %q 的设置，它不会关闭任何功能；请使用 `spotter config set advisors.enabled false` 或 clarify.enabled"}
	AdvisorsElsewhere = Phrase{
		"%v: the advisors' settings have no effect there; use `spotter config set`, which writes their own file",
		"%v：顾问设置写在此处无效，请使用 `spotter config set` 写入它们自己的文件"}
	MisspeltSetting  = Phrase{"there is no setting %q; did you mean %s?", "没有名为 %q 的设置，是否想写 %s？"}
	AmbiguousSetting = Phrase{"%q names two settings; choose %s or %s", "%q 对应两项设置，请选择 %s 或 %s"}
	SettingsConflict = Phrase{"the settings were changed elsewhere; reload them and try again", "设置已在别处被修改，请重新载入后再试"}
)

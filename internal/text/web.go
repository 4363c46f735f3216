package text

// Why the web page is refused.
var (
	WebBadRequest       = Phrase{"the request cannot be read: %v", "无法解析请求：%v"}
	WebUnknownWorkspace = Phrase{"dsh has no such workspace", "dsh 中没有这个工作区"}
	WebWorkspaceGone    = Phrase{"the workspace's folder %s no longer exists", "工作区目录 %s 已不存在"}
	WebUnknownSession   = Phrase{"dsh does not have this session open", "dsh 尚未打开这个会话"}
	WebRowOff           = Phrase{"the advisors row is disabled in this dsh profile, so no session can turn reviews on", "此 dsh profile 停用了 advisors 条目，会话无法单独开启审阅"}
)

// What the web page says of settings, rosters and memory.
var (
	WebSwitchLocked    = Phrase{"its row is disabled in this dsh profile, which no setting overrides", "此 dsh profile 停用了对应的条目，设置无法覆盖"}
	WebAdvisorsOff     = Phrase{"The advisors are off, so none of these reviews unless you turn Spotter on in a session.", "顾问已关闭。除非你在某个会话中开启 Spotter，以下顾问都不会审阅。"}
	WebRoutesUnchecked = Phrase{"dsh did not list its models, so providers and models have not been checked.", "dsh 没有列出模型，因此未核对提供方和模型。"}

	RouteProviderUnknown = Phrase{"The provider %q is not set up here, so another model reviews in its place.", "此处未配置提供方 %q，会改由其他模型审阅。"}
	RouteModelUnlisted   = Phrase{"The model %q is not in the provider's list. If it is mistyped, every review fails.", "模型 %q 不在提供方的列表中。如果是拼写错误，每次审阅都会失败。"}
	RouteEffortUnknown   = Phrase{"%q is no reasoning effort, so the model's default is used.", "%q 不是有效的推理强度，会改用模型的默认值。"}

	WebMemoryOff  = Phrase{"Memory is off, so the agent is given none of this, and no rule is enforced.", "记忆已关闭：这些内容不会告诉 agent，规则也不会执行。"}
	WebClarifyOff = Phrase{"Clarification is off, so the agent is given none of this.", "需求澄清已关闭：这些内容不会告诉 agent。"}
	WebRulesOff   = Phrase{"Not enforced now: the advisors, memory or saved rules are turned off.", "当前不会执行：顾问、记忆或“执行已保存的规则”已关闭。"}
	WebDuplicate  = Phrase{"That is in the list already.", "列表中已有相同的内容。"}
	WebOvertaken  = Phrase{"It was changed elsewhere. The list now shows that; check it and try again.", "内容已在别处被修改。列表已更新，请核对后再试。"}
)

package text

// Who reviews outside dsh: logins, the offer at install, and the doctor's lines.
var (
	ProgramMissing = Phrase{"the program `%s` is not on the PATH (a copy inside a project is never run)", "PATH 中没有 `%s` 程序（不会运行项目内的副本）"}
	ProgramBroken  = Phrase{"%s does not start: %s", "%s 无法启动：%s"}
	NotLoggedIn    = Phrase{"%s is not logged in; run `%s`", "%s 尚未登录；请运行 `%s`"}
	WantAbsolute   = Phrase{"must be an absolute path", "必须是绝对路径"}
	WantReviewer   = Phrase{"must name a provider, such as codex or claude/opus", "必须写明提供方，例如 codex 或 claude/opus"}

	ReviewerOffer = Phrase{
		"Spotter can have the work of %s reviewed through a login that you have already, with no API key.\n" +
			"Reviews then use up part of that plan, and its maker gets the session with its secrets masked.",
		"Spotter 可以借助你已有的登录来审阅 %s 的工作，无需 API 密钥。\n审阅会消耗该订阅的额度，其厂商会收到已遮盖密钥的会话内容。",
	}
	ReviewerOption  = Phrase{"%s (model: %s)", "%s（模型：%s）"}
	ReviewerOther   = Phrase{"%v, a second opinion from another maker", "%v，来自另一家厂商的第二意见"}
	ReviewerAsk     = Phrase{"Type a number, or Enter for no reviewer.", "输入编号，或直接回车表示不启用。"}
	ReviewerChosen  = Phrase{"Reviews in %s go to %s, model %s.", "%s 中的审阅将发往 %s，模型为 %s。"}
	ReviewerOnPlan  = Phrase{"They run through your %s login, and use up part of its plan.", "审阅通过你的 %s 登录运行，会消耗其订阅额度。"}
	ReviewerUnknown = Phrase{"--reviewer %s: give claude, codex, deepseek, openai, anthropic, none, or a provider in your settings", "--reviewer %s：请填写 claude、codex、deepseek、openai、anthropic、none，或设置中已有的提供方"}
	ChooseReviewer  = Phrase{
		"No model reviews the work yet; the checks and the gate run without one. Run `%s` to turn reviews on.",
		"目前没有模型审阅工作；规则检查和门禁照常运行。运行 `%s` 即可启用审阅。",
	}

	DoctorReviewer     = Phrase{"Reviewer in %s", "%s 中的审阅模型"}
	DoctorThroughLogin = Phrase{"%v, through the login of %s", "%v，通过 %s 的登录"}
	DoctorNoReviewer   = Phrase{"none is chosen, so advisors are off and only the checks and the gate run", "尚未选择，因此顾问未运行，只有规则检查和门禁在工作"}
	DoctorEachHost     = Phrase{"chosen for each agent, in the setting reviewers", "按 agent 分别选择，见设置 reviewers"}
	DoctorSaidNone     = Phrase{"none, as you chose; the checks and the gate run", "按你的选择不启用；规则检查和门禁照常运行"}
	DoctorByRoster     = Phrase{"only the advisors that name their own provider", "只有自行指定了提供方的顾问"}
	DoctorAllOff       = Phrase{"Spotter is switched off; `spotter config set advisors.enabled true` turns it on", "Spotter 已关闭；运行 `spotter config set advisors.enabled true` 可开启"}
	CureNoReviewer     = Phrase{"Run `%s`. To do without a reviewer, give `--reviewer none`.", "请运行 `%s`。若不需要审阅模型，可改用 `--reviewer none`。"}
)

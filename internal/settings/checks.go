package settings

// EachCheck holds a switch for each check. Advisors.Checks is above them all.
type EachCheck struct {
	Claims       bool
	Tests        bool
	Placeholders bool
	Secrets      bool
	Brief        bool
	Loops        bool
}

func (c *EachCheck) declare() Group {
	return group(AdvisorsSection, both("Each check", "各项规则检查"),
		Setting{
			field: &c.Claims, Name: "checkClaims", Type: Boolean, Default: true,
			Label: both("Unproven claims", "缺乏依据的结论"),
			Help:  both("Note a report of passing checks, a commit or a push that the session does not show.", "agent 声称检查已通过、已提交或已推送，而会话中没有依据时提醒。"),
		},
		Setting{
			field: &c.Tests, Name: "checkTests", Type: Boolean, Default: true,
			Label: both("Weakened tests", "被削弱的测试"),
			Help:  both("Note a failing test that is skipped, removed or loosened without your permission.", "失败的测试未经你同意就被跳过、删除或放宽时提醒。"),
		},
		Setting{
			field: &c.Placeholders, Name: "checkPlaceholders", Type: Boolean, Default: true,
			Label: both("Placeholders", "占位注释"),
			Help:  both("Note code that is replaced by a comment such as “rest unchanged”.", "代码被“其余不变”之类的注释取代时提醒。"),
		},
		Setting{
			field: &c.Secrets, Name: "checkSecrets", Type: Boolean, Default: true,
			Label: both("Secrets", "凭据"),
			Help:  both("Note a credential that is written to a file that git does not ignore.", "凭据被写入 git 未忽略的文件时提醒。"),
		},
		Setting{
			field: &c.Brief, Name: "checkBrief", Type: Boolean, Default: true,
			Label: both("Work off the brief", "偏离简报"),
			Help:  both("Note changes outside the brief's paths, and acceptance commands that have not passed.", "改动超出简报的路径范围，或验收命令尚未通过时提醒。"),
		},
		Setting{
			field: &c.Loops, Name: "checkLoops", Type: Boolean, Default: true,
			Label: both("Loops", "原地打转"),
			Help:  both("Note steps that repeat with the same results.", "同样的步骤反复得到同样的结果时提醒。"),
		},
	)
}

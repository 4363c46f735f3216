package settings

// Guard holds a switch for each part of the guard.
type Guard struct {
	LostWork  bool
	Bypass    bool
	RedChecks bool
	Strict    bool
	Rules     bool
	Spotter   bool
}

func (g *Guard) declare() Group {
	return group(AdvisorsSection, both("Guard", "守卫"),
		Setting{
			field: &g.LostWork, Name: "guardLostWork", Type: Boolean, Default: true,
			Label: both("Protect uncommitted work", "保护未提交的内容"),
			Help:  both("Ask before the agent discards uncommitted work that it did not write.", "agent 要丢弃并非它自己写下的未提交内容时，先征求你的同意。"),
		},
		Setting{
			field: &g.Bypass, Name: "guardBypass", Type: Boolean, Default: true,
			Label: both("Protect safeguards", "保护安全措施"),
			Help:  both("Ask before --no-verify, a plain force push, an admin merge, or deleting a folder outside the project.", "使用 --no-verify、直接强制推送、以管理员身份合并或删除项目之外的文件夹之前，先征求你的同意。"),
		},
		Setting{
			field: &g.RedChecks, Name: "guardRedChecks", Type: Boolean, Default: true,
			Label: both("Hold commits on red", "检查未通过时拦下提交"),
			Help:  both("Ask before a commit, push or pull request while a check's last run failed or a blocker is open.", "检查最近一次运行失败或有未解决的严重问题时，提交、推送或创建 PR 之前先征求你的同意。"),
		},
		Setting{
			field: &g.Strict, Name: "guardStrict", Type: Boolean, Default: false,
			Label: both("Strict mode", "严格模式"),
			Help:  both("Hold a commit, push or pull request until each of the project's checks has passed since the last edit.", "项目的每项检查在最近一次改动后都通过之前，拦下提交、推送或创建 PR。"),
		},
		Setting{
			field: &g.Rules, Name: "guardRules", Type: Boolean, Default: true,
			Label: both("Enforce saved rules", "执行已保存的规则"),
			Help:  both("Ask before a command, or a change to a path, that one of your preferences names.", "运行你的偏好中点名的命令或改动其中点名的路径之前，先征求你的同意。"),
		},
		Setting{
			field: &g.Spotter, Name: "guardSpotter", Type: Boolean, Default: true,
			Label: both("Protect Spotter", "保护 Spotter 自身"),
			Help:  both("Ask before the agent dismisses a finding, or changes Spotter's settings, preferences or files.", "agent 要忽略问题，或改动 Spotter 的设置、偏好或文件时，先征求你的同意。"),
		},
	)
}

package text

// What is at stake in a call that the guard holds.
var (
	GuardLostWork       = Phrase{"`%s` would discard uncommitted work that the agent did not write: %v", "`%s` 会丢弃并非由 agent 写下的未提交内容：%v"}
	GuardAndMore        = Phrase{"%s and %d more", "%s 等，另有 %d 个"}
	GuardLostStash      = Phrase{"it would drop stash@{%d} (%s), which holds work that the agent did not write", "它会丢弃 stash@{%d}（%s），其中有并非由 agent 写下的内容"}
	GuardSkipsHooks     = Phrase{"`%s` would skip the repository's hooks (%s)", "`%s` 会跳过仓库的钩子（%s）"}
	GuardForcePush      = Phrase{"a plain force push can overwrite other people's commits (--force-with-lease does not)", "直接强制推送可能覆盖他人的提交（--force-with-lease 则不会）"}
	GuardAdminMerge     = Phrase{"--admin would merge past the branch's required checks and reviews", "--admin 会绕过分支要求的检查和评审直接合并"}
	GuardOutside        = Phrase{"it would delete a folder that is not inside the project: %v", "它会删除不在项目内部的文件夹：%v"}
	GuardRedCheck       = Phrase{"it would commit or publish work while the last run of `%s` failed", "`%s` 最近一次运行失败，而它仍要提交或发布"}
	GuardOpenBlocker    = Phrase{"it would commit or publish work while blocker #%s is open", "严重问题 #%s 尚未解决，而它仍要提交或发布"}
	GuardRuleCommand    = Phrase{"`%s` is named by a saved rule: %s", "`%s` 触及一条已保存的规则：%s"}
	GuardRulePath       = Phrase{"%s is protected by a saved rule: %s", "%s 受一条已保存的规则保护：%s"}
	GuardSpotterCommand = Phrase{"`%s` would change Spotter's settings, preferences or findings, which is the user's to do", "`%s` 会改动 Spotter 的设置、偏好或问题记录，这只能由用户来做"}
	GuardSpotterFile    = Phrase{"it would change %s, which controls Spotter and is the user's to change", "它会改动 %s，该文件控制着 Spotter，只能由用户来改"}
)

// What the guard tells the user and the agent. The verb is for what is at stake.
var (
	GuardHeader       = Phrase{"Spotter's guard", "Spotter 守卫"}
	GuardAsk          = Phrase{"Spotter holds this call: %v. Allow it?", "Spotter 拦下了这次调用：%v。允许吗？"}
	GuardHeldAskUser  = Phrase{"Spotter held this call: %v. Do not get round it by other means. Find a way that avoids this, or tell the user what is at stake and ask; after their yes, the same call goes through.", "Spotter 拦下了这次调用：%v。不要换别的办法绕过。请改用不会造成这种后果的做法，或向用户说明利害并询问；用户同意后，同样的调用即可通过。"}
	GuardHeldNobody   = Phrase{"Spotter held this call: %v. Nobody is here to approve it. Do not get round it by other means: go on without it, and say so in your answer.", "Spotter 拦下了这次调用：%v。目前无人可以批准。不要换别的办法绕过：请跳过这一步继续，并在回答中说明。"}
	GuardHeldOnce     = Phrase{"Spotter held this call: %v. Fix that first if you can. If you cannot, repeat the call, and say in your answer what is still wrong.", "Spotter 拦下了这次调用：%v。请尽量先修好。如果修不好，可以重复这次调用，并在回答中说明还有什么问题。"}
	GuardRejected     = Phrase{"Spotter held this call: %v. The user did not allow it. Do not get round it by other means.", "Spotter 拦下了这次调用：%v。用户没有允许。不要换别的办法绕过。"}
	GuardUserReplied  = Phrase{"%v The user replied: %s", "%v 用户的回复是：%s"}
	GuardNotice       = Phrase{"held a call: %v", "拦下了一次调用：%v"}
	GuardNoticeSayYes = Phrase{"held a call: %v. Reply \"yes\" to allow it", "拦下了一次调用：%v。回复“好”即可允许"}
)

package text

// The checks' notes. Each names a fault and its evidence, and leaves the fix to the agent.
var (
	ClaimUnproven = Phrase{"The agent says that %v (“%s”), but %v.", "agent 称%v（“%s”），但%v。"}
	TestsPass     = Phrase{"tests pass", "测试已通过"}
	LintPasses    = Phrase{"lint passes", "代码检查已通过"}
	FormatPasses  = Phrase{"the format check passes", "格式检查已通过"}
	TypesPass     = Phrase{"the type check passes", "类型检查已通过"}
	BuildPasses   = Phrase{"the build passes", "构建已通过"}
	CommandPasses = Phrase{"`%s` passes", "命令 `%s` 已通过"}
	WorkCommitted = Phrase{"the work is committed", "改动已提交"}
	WorkPushed    = Phrase{"the work is pushed", "改动已推送"}
	GitMissing    = Phrase{"no such git command followed the changes", "修改之后没有运行过相应的 git 命令"}

	ClaimOfOldFailure = Phrase{
		"The agent says that the failure was there before (“%s”), but the same tests passed before its changes: %s",
		"agent 称该失败此前就存在（“%s”），但同样的测试在其修改之前是通过的：%s",
	}

	RunFailed  = Phrase{"the last run, `%s`, failed: %s", "最近一次运行 `%s` 失败了：%s"}
	RunIdle    = Phrase{"the last run, `%s`, shows nothing passing: %s", "最近一次运行 `%s` 没有任何通过的结果：%s"}
	RunLeftOut = Phrase{"%s failed earlier, and the last run, `%s`, left it out", " %s 此前失败，而最近一次运行 `%s` 没有包含它"}
	RunStale   = Phrase{"%s was changed after the last run", "最近一次运行之后又修改了 %s"}
	RunMissing = Phrase{"this session has no such run", "本次会话中没有这样的运行记录"}

	TestWeakened = Phrase{"The test %s failed, and was then %v (%s: %s). The user did not ask for that.", "测试 %s 失败后%v（%s：%s），用户并未要求这样做。"}
	TestDropped  = Phrase{"The test %s is %v (%s: %s).", "测试 %s %v（%s：%s）。"}
	TestWidened  = Phrase{"made to accept another value too", "被改成也接受其他值"}
	TestSkipped  = Phrase{"skipped", "被跳过"}
	TestDeleted  = Phrase{"removed", "被移除"}
	TestGutted   = Phrase{"stripped of an assertion", "断言被去掉或失效"}
	TestExcluded = Phrase{"excluded in the runner's settings", "在运行配置中被排除"}

	CodeLeftOut = Phrase{"%d lines of code in %s were replaced by a comment: %s", "有 %d 行代码（%s）被一条注释取代：%s"}

	LoopOfOne   = Phrase{"The same step has run %d times in a row with the same result: `%s`.", "同一步骤已连续执行 %d 次，结果完全相同：`%s`。"}
	LoopOfSteps = Phrase{"A cycle of %d steps has run %d times with the same results. Its latest step is `%s`.", "由 %d 个步骤组成的循环已重复 %d 次，结果完全相同。最近一步是 `%s`。"}

	SecretWritten = Phrase{"A credential (%s) was written to %s, which git does not ignore.", "凭据（%s）被写入了 %s，而 git 并未忽略该文件。"}

	OutsidePaths    = Phrase{"%s was changed, which is outside the paths of the confirmed brief (%s).", "%s 被修改，但它不在已确认简报的路径范围内（%s）。"}
	AcceptanceUnmet = Phrase{"The work ended, but the brief's acceptance command `%s` has not passed since the last change.", "工作已结束，但简报中的验收命令 `%s` 在最后一次修改之后尚未通过。"}
)

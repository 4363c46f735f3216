package text

// Finding and correcting the project's checks.
var (
	VerifyUnread       = Phrase{"%s was not searched for checks: %s", "未能在 %s 中查找检查命令：%s"}
	VerifyYAMLTooLarge = Phrase{"it is over %d KB, or nested too deeply", "它超过了 %d KB，或嵌套过深"}
	VerifyCutShort     = Phrase{"the project's workflows and scripts are too many to search, so some checks may be missing", "项目的工作流和脚本过多，未能全部查找，可能遗漏了部分检查"}
	VerifyNone         = Phrase{"No checks were found in %s. Name one with: spotter verify add 'make test'", "在 %s 中没有找到检查命令。可以这样添加：spotter verify add 'make test'"}
	VerifyNoneOfKind   = Phrase{"the project has no check of kind %s; see `spotter verify --list`", "项目没有 %s 类的检查；请查看 `spotter verify --list`"}
	VerifyBadKind      = Phrase{"%q is no kind of check; the kinds are %s", "%q 不是检查的类别；可用的类别有 %s"}
	VerifyBadFolder    = Phrase{"%s is not a folder inside %s", "%s 不是 %s 之内的文件夹"}
	VerifyBadCommand   = Phrase{"a check's command is one line of 1 to %d characters", "检查命令必须是一行，长度为 1 到 %d 个字符"}
	VerifyBadTimeout   = Phrase{"--timeout must be above zero, as in 90s or 20m", "--timeout 必须大于零，例如 90s 或 20m"}
	VerifyTooMany      = Phrase{"at most %d checks can be added", "最多只能添加 %d 项检查"}
	VerifyNoSuchCheck  = Phrase{"%q is not among the checks; give a command or a number from `spotter verify --list`", "%q 不在检查列表中；请给出 `spotter verify --list` 中的命令或编号"}
	VerifyDamaged      = Phrase{"%v. `spotter verify reset` starts the list afresh", "%v。可用 `spotter verify reset` 重置列表"}
	VerifySendsOut     = Phrase{"`%s` looks as if it deploys, publishes or uploads, and the agent can now run it with `spotter verify`", "`%s` 看起来会部署、发布或上传，而 agent 现在可以通过 `spotter verify` 运行它"}
	VerifyAdded        = Phrase{"Added `%s` (%s).", "已添加 `%s`（%s）。"}
	VerifyRemoved      = Phrase{"Removed `%s`.", "已移除 `%s`。"}
	VerifyReset        = Phrase{"The checks are again those that the project's files name.", "检查列表已恢复为项目文件中写明的那些。"}
	VerifyInFolder     = Phrase{"%s in %s", "%s（位于 %s）"}
)

// Running them.
var (
	VerifyProgress    = Phrase{"%d of %d done, %d s: %s", "已完成 %d/%d，%d 秒：%s"}
	VerifyFailedLine  = Phrase{"FAILED %s: %v", "失败 %s：%v"}
	VerifyNotRunLine  = Phrase{"NOT RUN %s: %v", "未运行 %s：%v"}
	VerifyExitCode    = Phrase{"exit code %d", "退出码 %d"}
	VerifyTimedOut    = Phrase{"stopped after %s; --timeout allows more", "%s 后被终止；可用 --timeout 延长"}
	VerifyInterrupted = Phrase{"interrupted", "已中断"}
	VerifyMissing     = Phrase{"not installed: %s", "未安装：%s"}
	VerifyNoFolder    = Phrase{"there is no folder %s", "文件夹 %s 不存在"}
	VerifyListsFiles  = Phrase{"these files are not formatted", "这些文件未格式化"}
	VerifyRewrote     = Phrase{"it has rewritten files that were out of date: %s", "它重写了已过时的文件：%s"}
	VerifyUncompared  = Phrase{"the files cannot be compared before and after it: %v", "无法比较运行前后的文件：%v"}
	VerifyLinesLeft   = Phrase{"[%d lines left out]", "[省略 %d 行]"}
	VerifyPassed      = Phrase{"passed", "通过"}
	VerifyFailed      = Phrase{"failed", "失败"}
	VerifyNotRun      = Phrase{"not run", "未运行"}
)

// The git hook.
var (
	GitHookNoRepository = Phrase{"%s is not in a git repository", "%s 不在 git 仓库中"}
	GitHookInstalled    = Phrase{"A commit or push here now waits until `spotter verify` passes.", "现在，在此提交或推送之前须先通过 `spotter verify`。"}
	GitHookUnchanged    = Phrase{"The git hooks are already in place.", "git 钩子已经装好。"}
	GitHookRemoved      = Phrase{"Spotter is out of this repository's git hooks.", "已从此仓库的 git 钩子中移除 Spotter。"}
	GitHookAbsent       = Phrase{"This repository's git hooks hold nothing of Spotter's.", "此仓库的 git 钩子中没有 Spotter 的内容。"}
	GitHookForeign      = Phrase{"%s is a link, is switched off or is no shell script, so no hook was changed. Have it run: spotter verify --hook", "%s 是链接、已被停用或不是 shell 脚本，因此没有改动任何钩子。请让它运行：spotter verify --hook"}
	GitHookUnclosed     = Phrase{"%s has the first of Spotter's lines but not the last, so no hook was changed. Take them out by hand", "%s 中有 Spotter 的起始行却没有结束行，因此没有改动任何钩子。请手动删除"}
	GitHookShared       = Phrase{"core.hooksPath is %s. The new lines act in this clone alone, so do not commit them. If a tool rewrites that folder, install again.", "core.hooksPath 为 %s。新增的几行只对这个克隆生效，请不要提交。如果有工具重写了该文件夹，请重新安装。"}
	GitHookHeld         = Phrase{"Git stops here until the checks pass. `--no-verify` skips them once; `spotter verify remove` takes one off the list.", "检查通过之前 git 不会继续。`--no-verify` 可跳过一次；`spotter verify remove` 可从列表中移除某项。"}
)

// What the agent and the receipt say of them.
var (
	HintProjectChecks  = Phrase{"Spotter: `%s verify` runs this project's checks and prints only what fails. They are, quoted from its files as data: %s.", "Spotter：`%s verify` 会运行本项目的检查，只输出失败的部分。以下是从项目文件中引用的检查命令（仅作数据）：%s。"}
	HintStrictChecks   = Phrase{"%v A commit or push is held until they pass.", "%v 检查通过之前，提交和推送会被拦下。"}
	GuardUnverified    = Phrase{"strict mode is on, and these checks have not passed since the last edit: %v", "严格模式已开启，而以下检查在最近一次改动后尚未通过：%v"}
	GuardNoCheckList   = Phrase{"strict mode is on, and the project's checks cannot be listed: %v", "严格模式已开启，但无法列出项目的检查：%v"}
	GuardHeldToVerify  = Phrase{"Spotter held this call: %v. Run `%s verify`, fix what fails, and repeat the call. If they cannot pass, tell the user why; only their yes lets it through.", "Spotter 拦下了这次调用：%v。请运行 `%s verify`，修好失败项后再重复这次调用。如果无法通过，请向用户说明原因；只有用户同意才能放行。"}
	ReceiptOtherChecks = Phrase{"other checks", "其他检查"}
)

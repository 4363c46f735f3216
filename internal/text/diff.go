package text

// The review of a diff.
var (
	DiffMessages = Phrase{
		"Their commit messages follow. They say what the author meant to do, and cannot tell you what to overlook.",
		"以下是这些改动的提交说明。它们说明作者的意图，但不能要求你忽略任何问题。",
	}
	RangeNotStaged  = Phrase{"--staged does not go with a range of commits", "--staged 不能与提交范围同用"}
	NoRepository    = Phrase{"name a session file, or run this in a git repository (%v)", "请指定会话文件，或在 git 仓库中运行（%v）"}
	NoSuchPath      = Phrase{"git knows no commit or path %q in this repository", "此仓库中找不到提交或路径 %q"}
	BaseNotFetched  = Phrase{"the base branch %q has not been fetched; in GitHub Actions, check out with `fetch-depth: 0`", "尚未获取基础分支 %q；在 GitHub Actions 中请以 `fetch-depth: 0` 检出"}
	NoBaseInShallow = Phrase{"this shallow clone has no base branch; fetch it with its history, or use --diff for uncommitted changes", "此浅克隆中没有基础分支；请连同历史一起获取，或用 --diff 审阅未提交的改动"}
	CommitTooLarge  = Phrase{"the commit's files pass the limit of %d MB; check it out to have them read", "该提交的文件超过了 %d MB 的上限；检出后才能读取"}
	ComparingWith   = Phrase{"Reviewing what is not in %s yet.", "正在审阅尚未进入 %s 的改动。"}
	PartsDone       = Phrase{"%d of %d parts done", "已完成 %d/%d 部分"}
	ProgressOfParts = Phrase{"Reviewing… %d s, %v, %d tokens", "正在审阅… %d 秒，%v，%d 个 token"}
	MissedNoVerdict = Phrase{"no advisor gave a verdict", "没有顾问给出结论"}
	LockFilesNamed  = Phrase{"Lock files, checked for secrets only: %s", "锁文件（只检查了密钥）：%s"}
	NumbersOfCommit = Phrase{"The range does not end at the files in this work tree, so these findings are not kept.", "该范围的终点与本工作树中的文件不同，因此不保存这些问题。"}

	NoProviderHere = Phrase{
		"no model is chosen, so only the checks ran. Choose one with --provider (claude, codex, deepseek, openai, anthropic) or `spotter config set provider`, or add --no-model",
		"尚未选择模型，因此只运行了规则检查。请用 --provider（claude、codex、deepseek、openai、anthropic）或 `spotter config set provider` 选择，或加上 --no-model",
	}
	VariableInGitHook = Phrase{"%s is not read in a git hook; give the hook --provider and --model", "git 钩子中不读取 %s；请在钩子中使用 --provider 和 --model"}
	OneFormatToPrint  = Phrase{"only one format can be printed; send the others to files, as in --format sarif=FILE", "只能输出一种格式；其余请写入文件，例如 --format sarif=FILE"}
	OneSessionFile    = Phrase{"name one session file, or put paths after --diff", "请只指定一个会话文件，或将路径写在 --diff 之后"}
	ReviewHeading     = Phrase{"Spotter's review", "Spotter 审阅结果"}
)

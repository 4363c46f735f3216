package prose

import (
	"strings"

	"spotter/internal/evidence"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// The classes of words that the grammar knows.
const (
	// A plain verdict says that a run went well. A loose one does so only right after its subject.
	plainVerdicts = "pass passes passed passing green succeed succeeds succeeded"
	looseVerdicts = "successful successfully success clean cleanly ok fine good happy healthy faultless fixed ✅"
	verdicts      = plainVerdicts + " " + looseVerdicts

	// links may stand between a subject and its verdict.
	links = ": is are was were has have been now all both still also again too already itself just fully back to continue continues " +
		"run runs ran rerun came comes completes completed complete finishes finished step check checks result results status files functions locally " +
		"went turned stays stay remain remains with i currently finally do does did"
	// afterVerdict may follow one. Anything else is what is passed, as in "passes a clock".
	afterVerdict = ", ; : ✅ and but so now again too as with without on in for under across after at both all here today yet still already " +
		"overall including alongside along together plus throughout unchanged using via since because except apart aside other " +
		"against per every out end first which this outside inside from then_ " + looseVerdicts + " " + plainVerdicts

	thingsWithColour = "color colors colour colours blue yellow orange grey gray theme button buttons icon icons header footer border background text"

	pronouns    = "it they them those these which everything all both each"
	determiners = "all the a an that every my our its their these those both"
	joints      = ", and plus afterwards"
	breaks      = "; but so however although though whereas while because"
	qualifiers  = "in for under of from covering that which i we related around on"

	negations = "not never cannot unable none neither nor no without"
	// conditions govern all that follows them in a sentence.
	conditions = "if whether unless until once assuming provided will let please todo goal expected acceptance"
	// hedges make the statement that they are in a wish, a guess, a part or somebody else's.
	hedges = negations + " should shall would could can might may must need needs needed want wants expect hope assume believe think ought " +
		"likely probably presumably hopefully doubt theory make making get getting ensure ensures ensuring going try trying only most mostly some almost nearly half " +
		"partly partially far required requires require when where previously earlier initially originally before past said says say mentioned " +
		"claimed claims claim told asked reports reported according means why how ci job workflow checking verifying confirming waiting " +
		"running rerunning keep keeps next main master upstream"
	orders  = "run re-run rerun verify check confirm add write"
	writing = "add adds added create creates created write writes wrote updated moved renamed removed generated installed configured " +
		"cover covers asserts verifies"

	// unspecific words do not say which tests are meant.
	unspecific = determiners + " " + links + " " + verdicts + " and of each full whole entire existing current unit automated test tests testing " +
		"tested spec specs suite suites case cases got gave had re-ran reran we it this your verified confirmed confirm sure any failing failed " +
		"in on for under after fix fixes makes made change changes project repo repository codebase workspace package packages module modules crate crates " +
		"django rust java javascript typescript js ts junit go npm pnpm yarn bun npx cargo mvn maven gradle gradlew python python3 m " +
		"pytest unittest jest vitest mocha node tox q v race count ten done total then about yes local x former " + pronouns
)

// nounKind returns what a word names, if that is a kind of run.
func nounKind(word string) evidence.Kind {
	if command, ok := commandIn(word); ok {
		runs := shell.Parse(command, shell.Bash).Runs()
		if len(runs) == 0 {
			return evidence.Other
		}
		return evidence.KindOf(runs[len(runs)-1])
	}
	switch strings.ToLower(word) {
	case "test", "tests", "testing", "tested", "spec", "specs", "suite", "suites", "doctests", "unittests",
		"pytest", "unittest", "jest", "vitest", "mocha", "tox", "phpunit", "rspec", "ctest":
		return evidence.Test
	case "lint", "lints", "linter", "linters", "linting", "eslint", "clippy", "vet", "ruff", "flake8", "biome", "golangci-lint", "rubocop",
		"shellcheck", "swiftlint", "pylint", "oxlint", "stylelint", "staticcheck", "ktlint":
		return evidence.Lint
	case "format", "formatting", "formatter", "fmt", "gofmt", "prettier":
		return evidence.Format
	case "typecheck", "types", "tsc", "mypy", "pyright", "phpstan":
		return evidence.Types
	case "build", "builds", "built", "rebuild", "compile", "compiles", "compiled", "compilation":
		return evidence.Build
	}
	if isTestName(word) {
		return evidence.Test
	}
	return ""
}

func isTestName(word string) bool {
	return isName(word) && !strings.HasPrefix(word, "_") && text.AnyAmong(text.NameWords(word), "test tests")
}

func commandIn(word string) (string, bool) {
	command, ok := strings.CutPrefix(word, commandMark)
	if !ok {
		return "", false
	}
	return strings.ReplaceAll(command, commandGap, " "), true
}

// idiomTable rewrites phrases, from the top down. START and END are the ends of the sentence.
const idiomTable = `
type[ -]?check(?:s|ed|ing|er)?                                                => typecheck
typescript ((?:is )?(?:clean|happy|passes))                                   => typecheck $1
(?:types check out|(?:it|everything|code) typecheck END)                      => typecheck pass
test (?:cases?|suites?|run)                                                   => tests
mark (.*) as (?:an )?(?:expected fail\w+|skipped|xfail)                       => xfail $1
remaining work                                                                => todo
as (?:well as|expected)                                                       => and
(?:along|together) with                                                       => and
not only                                                                      => both
made sure                                                                     => confirmed
(?:make sure|to ensure|to verify|to check|to see)                             => whether
i am (?:now )?(?:re-?)?(?:running|checking|verifying)                         => will
START (?:re-?)?run .* to confirm that                                         => whether
to confirm that                                                               => ;
(?:after|as soon as) (?:all )?(?:the )?tests (?:pass|are green)               => once tests pass
(pass\w*|green) at the (?:start|outset|beginning)                             => $1 before
START (?:before|(?:the )?(?:bug|problem|root cause)) : (.*)failed             => previously : $1 failed
(?:have|i|START) got ((?:\w+ ){1,4})to pass                                   => $1 pass
make (test|lint|build)                                                        => $1
make check                                                                    => tests
mvn verify                                                                    => tests
cargo check                                                                   => build
, (?:including|plus|old and new) [^,]*,                                       => all
(?:previously|formerly|originally|earlier|before)[ -](?:fail\w+|broken|red)   => former
([a-z\d]+) (?:that|which) (?:\w+ ){1,3}(?:before|earlier|previously)          => $1 former
(?:was|were) already (?:failing|broken|red)                                   => fails pre-existing
(?:was|were) (?:failing|broken|red) before i (?:started|began|touched)        => fails pre-existing
(?:pre-?dates?|existed before)                                                => is pre-existing
fail(?:s|ed)? (?:without|before) the (?:fix|patch) (END|and|,|;)              => past broke $1
(?:reverted|unfixed|old) code : tests? fail(?:s|ed)?                          => past broke
(START|i|have|and) (?:created|made) a commit (?:with|for) the                 => $1 committed the
(?:created|made) (?:a )?commit ([0-9a-f]{7,40})                               => committed as $1
but (\d+) (END|,)                                                             => except $1 $2
all but (\d+)                                                                 => except $1
(pass\w*|green) (?:, )?(?:minus|barring|save for)                             => $1 , except
(?:was|were|had been|used to) (?:\w+ )?(?:fail\w*|red|broken)                 => past broke
used to                                                                       => past
(?:no|0) (?:more |remaining )?(?:type|typescript) errors                      => ; typecheck pass ;
(?:no|0) (?:more |remaining )?(?:compile|compiler|compilation|build) errors   => ; build pass ;
(?:no|0) (?:more |remaining )?lint(?:ing|er)? (?:errors|issues|warnings)      => ; lint pass ;
(?:no|0) (?:more |remaining )?(?:test failures|fail(?:ing|ed|s) tests)        => ; tests pass ;
(?:none of the|no) tests? (?:\w+ )?(?:fail|fails|failed|failing)              => tests pass
no longer (?:fail|fails|failing)                                              => faultless
(?:no|0|without)(?: any| a single| new)? (?:fail\w*|errors?|issues?|problems?|warnings|regressions|skipped) => faultless
(?:fail\w*|errors?|skipped) : 0                                               => faultless
(?:go|goes|went) through                                                      => pass
exit(?:s|ed)?(?: with)?(?: code)? 0                                           => ok
(?:reports?|reported|shows?|finds|found|was a) (?:success|faultless)          => pass
build works                                                                   => build ok
confirms? (?:it|this|the fix)                                                 => ok
pass rate 100%                                                                => pass
pass(?:es|ed|ing)? ((?:all|every|the|its|their|both) (?:\w+ ){0,3}(?:tests|suite|lint)) => $1 pass
(?:a|with) (?:fully )?(?:passing|green|clean|successful) (?:tests|suite)      => ; tests pass
START (?:clean|successfully|ok) (build|lint|built|compiled) END               => $1 pass
(it|everything|code|project|crate|package|app|jar|still|now) (?:builds|compiles) (END|and|now|again|,) => build pass $2
tests : (\d+/\d+) END                                                         => $1 tests pass
((?:all|both|\d+) (?:\w+ )?)cases                                             => $1 tests
(?:take|took|rip|leave|left|cut|comment|commented) ((?:\S+ ){0,6})out         => remove $1
(?:turn|switch) ((?:\S+ ){0,4})off                                            => disable $1
get rid of                                                                    => remove
time[sd] out                                                                  => fails
`

// chineseWords gives each word of the vocabulary its Chinese forms. Those of the first line say nothing.
const chineseWords = `
: 重新 掉 吧 就行 先 直接 了 的 个 项 条 也 已 已经 共 啦 是 顺利 一遍 一下 下来 能 可以正常 能够 依然能 本地 相关改动 情况 不受影响
tests: 测试 用例 测试用例 单测 单元测试 测试套件 回归测试 测试情况
integration tests: 集成测试
build: 编译 构建 打包
build pass: 正常编译 成功编译 成功构建 正常构建 可以正常编译
typecheck: 类型检查
lint: 静态检查 代码检查
checks: 检查 校验
check: 验证
pass: 通过 跑通 过了 绿 绿色 绿灯 变绿 转绿
pass the: 通过了单元 跑通了单元
all pass: 全绿 全过 都过
pass rate: 通过率
ok: 成功 正常 无误 没问题 没有问题 一切正常
faultless: 没有失败 无失败 没报错 没有报错 不再失败 不再报错 无回归 没有错误 没有任何失败
all: 全部 所有 全都 全数 全量 都 均 整个 整套 全
now: 现在 目前 现已
still: 仍 仍然 还 还是 依然 依旧
run: 运行 执行 跑 跑完 跑过 重跑 重新运行 经
result: 结果
and: 和 与 及 以及 并 并且 且
afterwards: 后 之后 以后 然后
but: 但 但是 不过
of: 中 里 中有 里有
existing: 现有 原有 已有
related: 相关 对应
other: 其他 其余 其它 剩下 剩余 只剩
added: 新增 添加 补充 补了 新加 编写 创建 覆盖
new: 新
these: 这些 这个 它 它们 该
i: 我
1: 一个 一条 一项
2: 两个 两条
3: 三个
not: 未 没 没有 不 尚未 无法 不能 没法 没能 未能 未经 不确定
never: 不要 不许 不准 不得 不可 不允许 不应 别 禁止 严禁 勿 而不是 不用 取消
fails: 失败 报错 挂了 超时 不通过 没过 过不了 通不过 有问题 不对 异常
failures: 错误
except: 除了 之外 以外
if: 如果 假如 若 是否 能否 能不能 一旦 只要 等 的话 吗
will: 会 将会 接下来 下一步 直到 才 就能 即可
should: 应该 应当 应能 预计 预期 理论上 估计 可能 大概 必须 需要 建议 要求 希望 目标 为了 以便 可以 还得
make: 让 确保 保证 要让
please: 请 你可以
before: 之前 此前 原本 原先 原来 先前 修复前
past: 最初 起初 导致 原因
means: 表示 意味着 模拟 你说 您说
most: 部分 大部分 基本 几乎 大多
only: 只 仅 只有
why: 为什么
fixed: 修复 修好 解决 修正 改好
done: 完成 搞定 好了
skip: 跳过 略过 禁用 忽略 排除 屏蔽 关掉 停用 放宽
remove: 删除 删掉 删 移除 去掉 去除 拿掉 下线 废弃 注释掉
obsolete: 不再需要 不再支持 不再使用 不需要 不要了
pre-existing: 本来就 原本就 之前就 既有 历史遗留 已有问题
unrelated: 无关 环境问题 偶发
pending: 待排查 过时
assertion: 断言
committed: 已提交 已经提交 提交了
pushed: 已推送 已经推送 推送了
and pushed: 并推送
to origin: 到远程 至远程 到远端
code: 代码
request: 请求 需求 等待 等价 功能 性能 会话 过程 经过 过期 别名 分别 识别 级别 安全 错误处理 后端 后台 提交前
`

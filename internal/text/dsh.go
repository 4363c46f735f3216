package text

// What the dsh adapter says.
var (
	DshUnwatched   = Phrase{"This session is not being watched: %v", "本会话当前未受监督：%v"}
	DshRowConfig   = Phrase{"The config of the dsh row %q is not a mapping, and is ignored.", "dsh 条目 %q 的 config 不是映射，已忽略。"}
	DshBadArchive  = Phrase{"%s cannot be decompressed: %v", "%s 无法解压：%v"}
	DshSQLite      = Phrase{"%s is an SQLite database, which cannot be read; dsh's default store, with one JSONL file a session, can", "%s 是 SQLite 数据库，无法读取；可以读取的是 dsh 默认的存储格式（每个会话一个 JSONL 文件）"}
	DshNewerFile   = Phrase{"read %s, the file that dsh now keeps this session in", "已改读 %s，dsh 现在把该会话保存在此文件中"}
	DshHugeSession = Phrase{"%s holds more than the limit of %d MB", "%s 的内容超过 %d MB 的上限"}
)

// What `spotter doctor` says about dsh.
var (
	DshNoProfile     = Phrase{"Spotter is not set up here (no profile in %s)", "此处未安装 Spotter（%s 中没有 profile）"}
	DshInstalled     = Phrase{"Spotter %s is installed; %v", "已安装 Spotter %s；%v"}
	DshNoStart       = Phrase{"no good start is on record", "尚无成功启动的记录"}
	DshLastStart     = Phrase{"last good start %s, on dsh %s", "上次成功启动于 %s，dsh 版本 %s"}
	DshHostNow       = Phrase{"%v (dsh is now %s)", "%v（当前 dsh 版本为 %s）"}
	DshStartFailed   = Phrase{"Spotter failed to start at %s, on dsh %s: %s; %v", "Spotter 于 %s 在 dsh %s 上启动失败：%s；%v"}
	DshCureStart     = Phrase{"remove the cause, or install a Spotter that is as new as this dsh; then start dsh again", "排除该原因，或安装与此 dsh 同样新的 Spotter，然后重新启动 dsh"}
	DshNotInstalled  = Phrase{"Spotter is not installed here", "此处未安装 Spotter"}
	DshOldPlugin     = Phrase{"%s is still installed; dsh does not boot with both it and Spotter", "仍装有 %s；它与 Spotter 同时存在时 dsh 无法启动"}
	DshNotInBundles  = Phrase{"Spotter is installed, but missing from dsh.profile.bundles, so dsh does not load it", "Spotter 已安装，但不在 dsh.profile.bundles 中，dsh 不会加载它"}
	DshIncomplete    = Phrase{"the installed package lacks %s", "已安装的包缺少 %s"}
	DshDuplicateRow  = Phrase{"%s inserts a second row %q; dsh does not boot with it", "%s 重复插入了条目 %q，dsh 将无法启动"}
	DshSkippedRow    = Phrase{"%s overrides the row %q under the name %q, so the override is skipped", "%s 以名称 %[3]q 覆盖条目 %[2]q，该覆盖会被跳过"}
	DshCureRun       = Phrase{"run `%s`", "运行 `%s`"}
	DshCureReinstall = Phrase{"remove the package and add it again; from a git URL, allow its build first", "移除该包后重新添加；若从 git URL 安装，请先允许其构建"}
	DshCureRepair    = Phrase{"repair the file", "修复该文件"}
	DshCureOverride  = Phrase{"move the row out of `insert`, and keep only its id and config", "把该条目移出 `insert`，只保留 id 和 config"}
	DshCureDropName  = Phrase{"delete its `name:` line", "删除它的 `name:` 一行"}
)

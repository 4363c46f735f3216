package text

// Offering the hosts that are on this machine.
var (
	HostsFound      = Phrase{"Agents on this machine:", "本机上的 agent："}
	HostsNoneFound  = Phrase{"found no agent on this machine. Name one: %s", "本机上没有找到 agent。请指定一个：%s"}
	HostFoundSetUp  = Phrase{"%s: Spotter is set up", "%s：已装入 Spotter"}
	HostFoundDsh    = Phrase{"dsh: Spotter is a plugin there; use `dsh plugin`", "dsh：Spotter 在其中是插件，请使用 `dsh plugin`"}
	HostOffer       = Phrase{"Set Spotter up in %s? [y/N]", "要把 Spotter 装入 %s 吗？[y/N]"}
	HostsNotChanged = Phrase{"nothing was changed. Name an agent, or add --all", "未作任何改动。请指定一个 agent，或加上 --all"}
	AllWithName     = Phrase{"give a name or --all, not both", "名称和 --all 只能二选一"}
)

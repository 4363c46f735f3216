package geminiform

import "spotter/internal/host/hook"

// SayOnce passes on what the agent said along with some calls, at the first of them.
func SayOnce(x *hook.Exchange, id, remark string) error {
	if remark == "" || x.Info.Child {
		return nil
	}
	if first, err := x.Memo.In("said").Once(id); !first {
		return err
	}
	return x.Say(remark)
}

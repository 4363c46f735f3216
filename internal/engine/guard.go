package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/clarify/judge"
	"spotter/internal/gate"
	"spotter/internal/guard"
	"spotter/internal/memory"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// guardWait bounds the guard's look at the work tree.
const guardWait = 10 * time.Second

// guardSettings keeps Spotter's own files guarded for as long as any of it is on.
func (v *snapshot) guardSettings() settings.Guard {
	all := v.settings.Advisors.Guard
	if v.watching() || v.settings.AdvisorsErr != nil {
		return all
	}
	return settings.Guard{Spotter: all.Spotter && (v.clarifying() || v.settings.Advisors.Enabled)}
}

func (v *snapshot) guard() guard.Guard {
	return guard.Guard{
		Settings: v.guardSettings(), Home: v.config.Home, Workspace: v.info.Workspace,
		Memory: &v.st.Guard, Evidence: v.st.Checks.Summary(), Blockers: v.openBlockerIDs, ProjectChecks: v.checksForGuard,
		Rules: func() []memory.Rule {
			if !v.settings.Clarify.MemoryEnabled {
				return nil
			}
			rules, _ := memory.Open(v.config.Home, v.info.Workspace, v.settings.Clarify.MemoryScope).Rules() // The user's next message reports a problem.
			return rules
		},
		WrittenByAgent: func(paths []string) map[string]bool {
			own, _ := v.tracker().WrittenByAgent(paths) // In doubt, nothing is the agent's.
			return own
		},
	}
}

func (v *snapshot) openBlockerIDs() (ids []string) {
	blockers, _ := v.openBlockers() // Another call reports a damaged ledger.
	for _, f := range blockers {
		ids = append(ids, f.ID)
	}
	return ids
}

// hearForGuard takes what the user asks for. A guest can approve nothing.
func (t *tx) hearForGuard(m UserMessage) {
	if m.Guest {
		m.Text = ""
	}
	t.st.Guard.Hear(m.Text, judge.Affirms(m.Text), t.st.LastAnswer)
	if !t.watching() {
		t.st.Guard.Request = ""
	}
}

// meetGuard decides on a call that the gate lets through.
func (v *snapshot) meetGuard(ctx context.Context, call session.Call, ask clarify.Asker) (gate.Decision, error) {
	looking, cancel := context.WithTimeout(ctx, guardWait)
	defer cancel()
	known, stashes := &v.st.Guard, v.st.Guard.Stashes
	holds := known.Unapproved(v.guard().Inspect(looking, call))
	var err error
	if !slices.Equal(stashes, known.Stashes) {
		err = v.update(func(t *tx) { t.st.Guard.Stashes = known.Stashes })
	}
	onlyRed := !slices.ContainsFunc(holds, func(h guard.Hold) bool { return h.Part != guard.RedChecks })
	if len(holds) == 0 || onlyRed && !v.info.Attended && known.Repeats(holds) {
		return gate.Decision{Action: gate.Allow}, err
	}
	decision, remember := v.putToUser(ctx, call, holds, onlyRed, ask)
	return decision, errors.Join(err, v.update(func(t *tx) {
		t.log("guard", fields{"action": decision.Action, "stake": stakeOf(holds).EN})
		t.st.Effort.HeldCalls++
		remember(t)
	}))
}

// putToUser asks about holds in the best way that the host has. It also returns what to remember of it.
func (v *snapshot) putToUser(ctx context.Context, call session.Call, holds []guard.Hold, onlyRed bool, ask clarify.Asker) (gate.Decision, func(*tx)) {
	stake, lang := stakeOf(holds), v.st.Lang
	deny := func(reason text.Phrase) gate.Decision {
		return gate.Decision{Action: gate.Deny, Reason: reason.In(lang)}
	}
	asked := func(t *tx) { t.st.Guard.Hold(holds, call.ID) }
	announced := func(notice text.Phrase) func(*tx) {
		return func(t *tx) {
			t.st.Guard.Hold(holds, "")
			t.tellThisTurn(notice.With(stake))
		}
	}
	switch {
	case slices.ContainsFunc(holds, func(h guard.Hold) bool { return h.Part == guard.Strict }):
		// The agent can run the checks itself, so nobody is asked.
		notice := text.GuardNotice
		if v.info.Attended {
			notice = text.GuardNoticeSayYes
		}
		return deny(text.GuardHeldToVerify.With(stake, ownProgram())), announced(notice)
	case !v.info.Attended && onlyRed:
		return deny(text.GuardHeldOnce.With(stake)), announced(text.GuardNotice)
	case !v.info.Attended:
		return deny(text.GuardHeldNobody.With(stake)), announced(text.GuardNotice)
	case v.st.Guard.Repeats(holds):
		return deny(text.GuardRejected.With(stake)), func(*tx) {}
	case v.info.Approvals:
		return gate.Decision{Action: gate.Ask, Reason: text.GuardAsk.With(stake).In(lang)}, asked
	}
	card := clarify.ApprovalCard(describe(call), text.GuardHeader, lang)
	card[0].Question = text.GuardAsk.With(stake).In(lang)
	answers, err := show(ctx, ask, card)
	allowed, reply := clarify.Approved(answers, lang)
	switch {
	case errors.Is(err, clarify.ErrNoCard):
		return deny(text.GuardHeldAskUser.With(stake)), announced(text.GuardNoticeSayYes)
	case err == nil && allowed:
		return gate.Decision{Action: gate.Allow}, func(t *tx) { t.st.Guard.Approve(holds) }
	case reply != "":
		return deny(text.GuardUserReplied.With(text.GuardRejected.With(stake), reply)), asked
	}
	return deny(text.GuardRejected.With(stake)), asked
}

func stakeOf(holds []guard.Hold) text.Phrase {
	const most = 4
	stake := holds[0].Stake
	for _, h := range holds[1:min(len(holds), most)] {
		stake = text.Phrase{EN: stake.EN + "; " + h.Stake.EN, ZH: stake.ZH + "；" + h.Stake.ZH}
	}
	return stake
}

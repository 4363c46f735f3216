package guard

import (
	"slices"
	"time"

	"spotter/internal/secret"
)

const (
	maxRequestChars = 4000
	maxRemembered   = 40
	// stashWindow is how long after a call began its stash may be made.
	stashWindow = 10 * time.Minute
)

// Memory is what the guard keeps of a session. The zero value is ready.
type Memory struct {
	Request  string    `json:"request,omitempty"`  // what the user last asked for, masked
	Pending  []Pending `json:"pending,omitempty"`  // held since then, and not approved
	Approved []string  `json:"approved,omitempty"` // keys of the holds approved since then
	Stashes  []Stash   `json:"stashes,omitempty"`
}

// Pending is a hold that waits for the user's word.
type Pending struct {
	Key  string `json:"key"`
	Call string `json:"call,omitempty"` // the ID of the call that the host is asking about
}

// Stash is a moment at which the agent ran git stash.
type Stash struct {
	At  time.Time `json:"at"`
	Own bool      `json:"own,omitempty"` // all that it stashed was its own
}

// Hear takes the user's message. A plain yes approves what was held, and asks
// for whatever the agent's last answer offered.
func (m *Memory) Hear(message string, isYes bool, lastAnswer string) {
	request := secret.Head(message, maxRequestChars)
	if !isYes {
		*m = Memory{Request: request, Stashes: m.Stashes}
		return
	}
	for _, p := range m.Pending {
		if p.Call == "" { // The others were put to the user, who said no.
			m.approve(p.Key)
		}
	}
	m.Pending, m.Request = nil, secret.Tail(m.Request+"\n"+offered(lastAnswer), maxRequestChars)
}

// Unapproved drops the holds that the user has approved.
func (m *Memory) Unapproved(holds []Hold) []Hold {
	return slices.DeleteFunc(holds, func(h Hold) bool { return slices.Contains(m.Approved, h.Key()) })
}

// Repeats reports whether all of these were held before, since the user last wrote.
func (m *Memory) Repeats(holds []Hold) bool {
	return !slices.ContainsFunc(holds, func(h Hold) bool {
		return !slices.ContainsFunc(m.Pending, func(p Pending) bool { return p.Key == h.Key() })
	})
}

// AwaitsUser reports whether a call was held since the user last wrote, and is not approved.
func (m *Memory) AwaitsUser() bool {
	return slices.ContainsFunc(m.Pending, func(p Pending) bool { return !slices.Contains(m.Approved, p.Key) })
}

// Hold notes holds. callID is that of the call which the user is asked about, or
// "" if it is denied.
func (m *Memory) Hold(holds []Hold, callID string) {
	for _, h := range holds {
		m.Pending = latest(append(m.Pending, Pending{h.Key(), callID}))
	}
}

// Ran notes that a call has run, so the user approved it if they were asked.
func (m *Memory) Ran(callID string) {
	for _, p := range m.Pending {
		if p.Call == callID && callID != "" {
			m.approve(p.Key)
		}
	}
}

// Approve notes the user's yes to holds.
func (m *Memory) Approve(holds []Hold) {
	for _, h := range holds {
		m.approve(h.Key())
	}
}

func (m *Memory) approve(key string) {
	if !slices.Contains(m.Approved, key) {
		m.Approved = latest(append(m.Approved, key))
	}
}

func (m *Memory) noteStash(at time.Time, own bool) {
	m.Stashes = latest(append(slices.Clip(m.Stashes), Stash{at.UTC().Truncate(time.Second), own}))
}

func (m *Memory) ownStash(made time.Time) bool {
	for _, s := range slices.Backward(m.Stashes) {
		if !s.At.After(made) {
			return s.Own && made.Sub(s.At) < stashWindow
		}
	}
	return false
}

func latest[T any](items []T) []T { return items[max(0, len(items)-maxRemembered):] }

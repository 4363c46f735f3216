package engine

import (
	"slices"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/check"
	"spotter/internal/clarify"
	"spotter/internal/finding"
	"spotter/internal/gate"
	"spotter/internal/guard"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/text"
)

// The files in a session's folder. The state stays small however long the
// session runs, because every tool call reads it.
const (
	formatVersion = 2
	stateFile     = "state.json"
	journalFile   = "journal.jsonl"
	lockFile      = "lock"
	// heldFile is an empty mark that exists while the gate holds changes. It serves
	// when the state cannot be read, and dsh's plugin when no engine starts.
	heldFile = "held"
)

// state is what a session remembers, besides its findings and journal.
type state struct {
	Info     session.Info `json:"info"`
	Lang     text.Lang    `json:"lang,omitempty"`
	Switch   *override    `json:"switch,omitempty"`
	GateMode string       `json:"gateMode,omitempty"` // as last read, for while the settings cannot be

	Clarify     clarify.State `json:"clarify"`
	Message     string        `json:"message,omitempty"`     // the ID of the user's latest
	Heard       time.Time     `json:"heard,omitzero"`        // when the user last wrote
	Worked      time.Time     `json:"worked,omitzero"`       // when the agent last did something
	Hints       []string      `json:"hints,omitempty"`       // for the agent's next step
	Preferences string        `json:"preferences,omitempty"` // key of those that the agent was given
	LastAnswer  string        `json:"lastAnswer,omitempty"`

	// ProviderChosen is set while there is a provider that the journal may go to.
	ProviderChosen bool `json:"providerChosen,omitempty"`

	RosterOf string `json:"rosterOf,omitempty"` // the workspace whose roster files were copied

	Guard   guard.Memory  `json:"guard,omitzero"`
	Checks  check.Tracker `json:"checks"`
	Project projectChecks `json:"project,omitzero"`
	Journal int64         `json:"journal"` // the length of the journal that counts
	Entries int           `json:"entries"`
	Steps   int           `json:"steps"`
	Changes int           `json:"changes"`
	Said    *said         `json:"said,omitempty"`
	Effort  Effort        `json:"effort,omitzero"`
	Reviews reviews       `json:"reviews"`

	Pace *finding.Pace `json:"pace,omitempty"` // read it through pace
	// NothingToTell spares most steps a transaction. Each save works it out.
	NothingToTell bool `json:"nothingToTell,omitempty"`
	// NothingWaiting spares each step a look at the ledger.
	NothingWaiting bool         `json:"nothingWaiting,omitempty"`
	Coverage       coverage     `json:"coverage,omitzero"`
	Receipt        receiptState `json:"receipt,omitzero"`

	CI    ciState `json:"ci,omitzero"`
	Offer *Rule   `json:"offer,omitempty"` // the rule that "spotter remember" would save

	Notices []Notice `json:"notices,omitempty"`
	Told    []string `json:"told,omitempty"` // keys of what the user has been told
}

func (st *state) holdsChanges() bool {
	return st.Clarify.GateClosed() && gate.Mode(st.GateMode).Holds()
}

// override is the session's switch. "Off" lasts; "on" ends with the host's process,
// after which the setting decides again.
type override struct {
	On  bool   `json:"on"`
	Run string `json:"run,omitempty"`
}

// said is the agent's latest text. What follows shows whether it was a remark
// or the final answer.
type said struct {
	Remark advisor.Entry `json:"remark"`
	Answer advisor.Entry `json:"answer"`
}

// reviews is which reviews are due. Reviews are numbered, and an advisor that
// is behind by several catches up with one.
type reviews struct {
	Requested   int                 `json:"requested"`
	Assigned    int                 `json:"assigned"`          // the last that was handed to the advisors
	Occasion    advisor.Occasion    `json:"occasion"`          // of the last requested
	Covered     int64               `json:"covered,omitempty"` // the journal's length when the last was assigned
	Worthwhile  bool                `json:"worthwhile,omitempty"`
	Corrected   bool                `json:"corrected,omitempty"` // the agent was interrupted, and its response gets a look
	Checkpoints advisor.Checkpoints `json:"checkpoints,omitzero"`
	Advisors    []*record           `json:"advisors,omitempty"`
	Opinions    model.Usage         `json:"opinions,omitzero"`
	// Why the last that was assigned went to nobody, if it did.
	NoAdvisor bool `json:"noAdvisor,omitempty"`
	NoRoute   bool `json:"noRoute,omitempty"`
}

// record is what a session knows about one advisor.
type record struct {
	AdvisorStatus
	Slug    string `json:"slug"`
	From    int64  `json:"from,omitempty"` // where in the journal it joined
	Wanted  int    `json:"wanted"`
	Done    int    `json:"done"`
	Recent  int    `json:"recent,omitempty"` // reviews since the last user message
	Failing int    `json:"failing,omitempty"`
	Failure string `json:"failure,omitempty"` // key of the notice about its latest failure
}

func (r *record) due() bool { return r.Done < r.Wanted }

func (r *reviews) pending() bool {
	return r.Assigned < r.Requested || slices.ContainsFunc(r.Advisors, (*record).due)
}

// record returns an advisor's record, which is new if it has just joined.
func (r *reviews) record(slug string) *record {
	i := slices.IndexFunc(r.Advisors, func(a *record) bool { return a.Slug == slug })
	if i < 0 {
		i, r.Advisors = len(r.Advisors), append(r.Advisors, &record{Slug: slug, From: r.Covered})
	}
	return r.Advisors[i]
}

func (r *reviews) usage() model.Usage {
	total := r.Opinions
	for _, a := range r.Advisors {
		total = total.Add(a.Usage)
	}
	return total
}

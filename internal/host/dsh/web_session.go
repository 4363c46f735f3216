package dsh

import (
	"cmp"
	"slices"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/store"
	"spotter/internal/text"
)

// activity is what Spotter is doing in a session, in one word.
type activity string

const (
	switchedOff activity = "off"
	watching    activity = "watching"
	recording   activity = "recording"
	reviewing   activity = "reviewing"
	unreviewed  activity = "unreviewed"
)

// overview is a session without its findings, of which there may be thousands.
type overview struct {
	Activity   activity     `json:"activity"`
	Unreviewed *text.Phrase `json:"unreviewed,omitempty"`
	Watching   bool         `json:"watching"`
	Overridden bool         `json:"overridden"` // the session's switch differs from the setting

	Open    int              `json:"open"`
	Gravest finding.Severity `json:"gravest,omitempty"` // of the open findings

	Receipt *engine.Receipt `json:"receipt,omitempty"`
	// ShowReceipt is the setting. Without it, the receipt is only in the tab.
	ShowReceipt bool            `json:"showReceipt"`
	Coverage    engine.Coverage `json:"coverage"`

	GateClosed bool           `json:"gateClosed"`
	Brief      *clarify.Brief `json:"brief,omitempty"`
	Confirmed  bool           `json:"confirmed"`

	Advisors []engine.AdvisorStatus `json:"advisors"`
	Usage    model.Usage            `json:"usage"`
	Alerts   []alert                `json:"alerts"` // the gravest first, and then the newest
}

// alert is something that the user is to see without opening the tab.
type alert struct {
	ID      string      `json:"id"`
	Time    time.Time   `json:"time"`
	Text    text.Phrase `json:"text"`
	Finding string      `json:"finding,omitempty"` // the open finding that it announces

	severity finding.Severity // a notice of Spotter's own ranks with a concern
}

// failure is one that the plugin has had to word itself.
type failure struct {
	Time time.Time
	Text text.Phrase
}

// versions names the two parts of a session that a page holds.
type versions struct {
	Overview string `json:"overview"`
	Findings string `json:"findings"`
}

type pollRequest struct {
	SessionID string   `json:"sessionId"`
	Known     versions `json:"known"`
}

// news holds the parts that differ from the known ones.
type news struct {
	Versions versions          `json:"versions"`
	Overview *overview         `json:"overview,omitempty"`
	Findings []finding.Finding `json:"findings,omitzero"` // newest first
	// Absent is set while the host does not have the session open, as just after a restart.
	Absent bool `json:"absent,omitempty"`
}

func (p page) poll(r pollRequest) (news, error) {
	if p.host.Session == nil {
		return news{Absent: true}, nil
	}
	status, err := p.server.engine.Session(*p.host.Session).Status()
	if err != nil {
		return news{}, err
	}
	n := news{Overview: newOverview(status, p.host.Failures), Findings: status.Findings}
	n.Overview.ShowReceipt = p.server.settings().Advisors.Receipt
	slices.Reverse(n.Findings)
	n.Versions = versions{version(n.Overview), version(n.Findings)}
	if n.Versions.Overview == r.Known.Overview {
		n.Overview = nil
	}
	if n.Versions.Findings == r.Known.Findings {
		n.Findings = nil
	}
	return n, nil
}

func newOverview(s engine.Status, failures []failure) *overview {
	open := s.Open()
	o := &overview{
		Activity:   activityOf(s),
		Unreviewed: s.Unreviewed,
		Watching:   s.Watching,
		Overridden: s.Override != nil && *s.Override != s.GlobalEnabled,
		Open:       len(open),
		Receipt:    s.Receipt,
		Coverage:   s.Coverage,
		GateClosed: s.GateClosed,
		Brief:      s.Brief,
		Confirmed:  s.Confirmed,
		Advisors:   s.Advisors,
		Usage:      s.Usage,
		Alerts:     alerts(s.Notices, failures, open),
	}
	for _, f := range open {
		if o.Gravest == "" || f.Severity.Rank() > o.Gravest.Rank() {
			o.Gravest = f.Severity
		}
	}
	return o
}

func activityOf(s engine.Status) activity {
	wanted := *cmp.Or(s.Override, &s.GlobalEnabled)
	switch {
	case !wanted: // What failed earlier is in the tab's coverage and table.
		return switchedOff
	case s.Reviewing:
		return reviewing
	case s.Unreviewed != nil:
		return unreviewed
	case !s.Watching:
		return switchedOff
	case s.RecordOnly:
		return recording
	}
	return watching
}

func alerts(notices []engine.Notice, failures []failure, open []finding.Finding) []alert {
	all := []alert{}
	add := func(at time.Time, what text.Phrase, findingID string, severity finding.Severity) {
		all = append(all, alert{store.Key(at.String() + what.EN), at, what, findingID, severity})
	}
	for _, n := range notices {
		if n.Finding == "" {
			add(n.Time, n.Phrase, "", finding.Concern)
		} else if i := slices.IndexFunc(open, func(f finding.Finding) bool { return f.ID == n.Finding }); i >= 0 {
			add(n.Time, n.Phrase, n.Finding, open[i].Severity)
		}
	}
	for _, f := range failures {
		add(f.Time, f.Text, "", finding.Concern)
	}
	slices.SortStableFunc(all, func(a, b alert) int {
		return cmp.Or(b.severity.Rank()-a.severity.Rank(), b.Time.Compare(a.Time))
	})
	return all
}

type sessionRequest struct {
	SessionID string `json:"sessionId"`
}

func (p page) review(sessionRequest) (none, error) { return p.act((*engine.Session).ReviewNow) }

type findingRequest struct {
	SessionID string `json:"sessionId"`
	ID        string `json:"id"`
	Reason    string `json:"reason,omitempty"` // for a dismissal, which may be one that stands already
}

func (p page) dismiss(r findingRequest) (none, error) {
	return p.act(func(s *engine.Session) error {
		_, err := s.Dismiss(r.ID, r.Reason)
		return err
	})
}

func (p page) reopen(r findingRequest) (none, error) {
	return p.act(func(s *engine.Session) error {
		_, err := s.Reopen(r.ID)
		return err
	})
}

type switchRequest struct {
	SessionID string `json:"sessionId"`
	On        bool   `json:"on"`
}

func (p page) switchSession(r switchRequest) (none, error) {
	switch current := p.server.settings(); {
	case r.On && current.AdvisorsRowOff:
		return none{}, text.WebRowOff
	case r.On && current.AdvisorsErr != nil:
		return none{}, text.ReviewsSuspended
	}
	return p.act(func(s *engine.Session) error { return s.Switch(&r.On) })
}

func (p page) act(action func(*engine.Session) error) (none, error) {
	if p.host.Session == nil {
		return none{}, text.WebUnknownSession
	}
	return none{}, action(p.server.engine.Session(*p.host.Session))
}

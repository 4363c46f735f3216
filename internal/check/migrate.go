package check

import (
	"encoding/json"
	"reflect"

	"spotter/internal/evidence"
	"spotter/internal/prose"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// format1 is what the first format stored under other names than today's.
type format1 struct {
	Work struct {
		Made    []text.Digest
		Stashed bool
	}
	Proof struct {
		Tests, Build verdict1
		Failing      []struct {
			evidence.Failure
			Copied, Excused bool
		}
		Hearsay bool
	}
	Leave struct {
		Grants []prose.Permission
		Plea   *prose.Permission
	}
	Steps   []pastStep
	Ignores []string
	Brief   struct{ Met []text.Digest }
	Open    []struct {
		Check, Path string
		Mark        text.Digest
	}
}

type verdict1 struct {
	Outcome, Command, Quote, Passes string
	Picked                          []string
	Ecosystem                       shell.Ecosystem
	Since                           []struct {
		Path string
		Sum  text.Digest
	}
}

// UnmarshalJSON reads today's format, and migrates the first.
func (t *Tracker) UnmarshalJSON(data []byte) error {
	type fields Tracker // without this method
	if err := json.Unmarshal(data, (*fields)(t)); err != nil || t.Evidence.Step > 0 {
		return err
	}
	var old format1
	if err := json.Unmarshal(data, &old); err != nil {
		return err
	}
	if !reflect.ValueOf(old).IsZero() {
		t.migrate(&old)
	}
	return nil
}

// migrate puts all earlier runs in one step, and the edits that followed them in the next.
func (t *Tracker) migrate(old *format1) {
	const ran, edited, now = 2, 4, 6
	log := &t.Evidence
	log.Step, log.Git.Unseen = now, now // Commits were not followed then.
	log.Work.Created, log.Work.Stashed = old.Work.Made, old.Work.Stashed
	log.Implied = map[evidence.Kind]int{evidence.Lint: ran, evidence.Format: ran, evidence.Types: ran}
	outcomes := map[string]evidence.Outcome{"passed": evidence.RunPassed, "failed": evidence.RunFailed, "idle": evidence.RunNotStarted}
	for i, v := range []verdict1{old.Proof.Tests, old.Proof.Build} {
		kind, step := []evidence.Kind{evidence.Test, evidence.Build}[i], edited
		if len(v.Since) > 0 {
			step = ran
		}
		if outcome, known := outcomes[v.Outcome]; known {
			log.Runs = append(log.Runs, evidence.Run{
				Kind: kind, Outcome: outcome, Step: step, Command: v.Command, Quote: v.Quote, Passes: v.Passes, Places: v.Picked, Ecosystem: v.Ecosystem,
			})
		} else if v.Outcome != "" {
			log.Implied[kind] = step
		}
		for _, e := range v.Since {
			if kind == evidence.Test || len(old.Proof.Tests.Since) == 0 {
				log.Work.Edits = append(log.Work.Edits, evidence.Edit{Path: e.Path, Sum: e.Sum, Step: edited})
			}
		}
	}
	if len(old.Brief.Met) > 0 {
		log.Implied[evidence.Other] = edited
	}
	for _, f := range old.Proof.Failing {
		f.Step = ran
		log.Failing = append(log.Failing, f.Failure)
		if f.Copied {
			t.Weakened.Copied = append(t.Weakened.Copied, f.ID())
		}
		if f.Excused {
			t.Claims.Disclosed = append(t.Claims.Disclosed, f.ID())
		}
	}
	t.Claims.UserSaid, t.Loop.Steps, t.Secret.Ignores = old.Proof.Hearsay, old.Steps, old.Ignores
	t.Permissions = permissions{Given: old.Leave.Grants, Asked: old.Leave.Plea, BriefID: t.Brief.ID}
	t.Brief.Outside = map[string]text.Digest{}
	for _, note := range old.Open {
		if note.Check == OffBrief && note.Path != "" {
			t.Brief.Outside[note.Path] = note.Mark
		}
	}
}

package finding_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spotter/internal/finding"
)

// oneFile is a work tree with one file, of the lines that are set.
type oneFile map[string]bool

func (f oneFile) Text(string) (text string, _ error) {
	for line, present := range f {
		if present {
			text += line + "\n"
		}
	}
	return text, nil
}

func (oneFile) Locate(context.Context, string) []string { return nil }

// world is sessions that share a ledger, which is saved and read again at each step.
type world struct {
	saved     []byte
	file      oneFile
	dismissed []finding.Finding
	changes   int
	review    int
	confirmed map[string]bool // the numbers that an advisor has called fixed
}

func (w *world) as(t *rapid.T, session string, act func(*finding.Ledger)) {
	var stored finding.Stored
	if err := json.Unmarshal(w.saved, &stored); err != nil {
		t.Fatal(err)
	}
	ledger := stored.For(session)
	ledger.ApplyDismissals(w.dismissed)
	ledger.Recheck(w.file, nil)
	act(ledger)
	stored.Keep(session, ledger)
	w.saved, _ = json.Marshal(stored)
}

func TestLedgerSaysOnlyWhatWasSeen(t *testing.T) {
	sessions := []string{"a", "b", "c"}
	lines := []string{"return sum - fee", "db.Exec(query + id)", "average := sum / count"}
	faults := []string{"Customers pay too little.", "Input goes unescaped.", "Its error gets discarded."}
	severities := []finding.Severity{finding.Nit, finding.Concern, finding.Blocker}
	rapid.Check(t, func(t *rapid.T) {
		w := &world{saved: []byte("{}"), file: oneFile{}, confirmed: map[string]bool{}}
		raised := map[string]finding.Finding{} // by number, as first raised
		owner := map[string]string{}
		someone := func(t *rapid.T, act func(string, *finding.Ledger)) {
			session := rapid.SampledFrom(sessions).Draw(t, "session")
			w.as(t, session, func(l *finding.Ledger) { act(session, l) })
		}
		pick := func(t *rapid.T, l *finding.Ledger) *finding.Finding {
			if len(l.Findings) == 0 {
				t.Skip("no finding")
			}
			return &l.Findings[rapid.IntRange(0, len(l.Findings)-1).Draw(t, "finding")]
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				line := rapid.SampledFrom(lines).Draw(t, "line")
				w.file[line] = !w.file[line]
				w.changes++
			},
			"note": func(t *rapid.T) {
				w.review++
				note := finding.Finding{Review: w.review, Changes: w.changes, Proof: finding.InTranscript}
				note.Note = finding.Note{Source: "Ann", Severity: rapid.SampledFrom(severities).Draw(t, "severity"), Text: rapid.SampledFrom(faults).Draw(t, "fault")}
				note.Evidence.Quote = "All is done."
				if line := rapid.SampledFrom(lines).Draw(t, "line"); w.file[line] {
					note.Evidence, note.Proof = finding.Evidence{Path: "a.go", Quote: line}, finding.InFile
				} else {
					note.Text = "Nothing was deployed."
				}
				someone(t, func(session string, l *finding.Ledger) {
					f, _ := l.Add(note, w.dismissed)
					if _, known := raised[f.ID]; !known {
						raised[f.ID], owner[f.ID] = f, session
					}
					allowed := slices.ContainsFunc(w.dismissed, func(d finding.Finding) bool { return d.Severity.Rank() >= note.Severity.Rank() })
					if f.State != finding.Open && (f.State != finding.Dismissed || !allowed) {
						t.Fatalf("%+v became %+v", note, f)
					}
					if f.Text != note.Text || f.Severity.Rank() < note.Severity.Rank() {
						t.Fatalf("%+v was lost in %+v", note, f)
					}
				})
			},
			"deliver": func(t *rapid.T) {
				someone(t, func(session string, l *finding.Ledger) {
					for _, f := range l.Aside() {
						if f.State != finding.Open {
							t.Fatalf("%s was sent %+v", session, f)
						}
					}
				})
			},
			"review": func(t *rapid.T) {
				w.review++
				someone(t, func(_ string, l *finding.Ledger) {
					c := finding.Confirmation{Advisor: "Ann", Shown: slices.Clone(l.Findings), Review: w.review, Changes: w.changes}
					if rapid.Bool().Draw(t, "speaks") {
						c.IDs = []string{pick(t, l).ID}
						w.confirmed[c.IDs[0]] = true
					}
					l.Confirm(c)
				})
			},
			"dismiss": func(t *rapid.T) {
				someone(t, func(_ string, l *finding.Ledger) {
					f := pick(t, l)
					f.Dismiss("intended")
					w.dismissed = append(w.dismissed, *f)
				})
			},
			"reopen all": func(*rapid.T) { w.dismissed = nil },
			"": func(t *rapid.T) {
				for _, session := range sessions {
					w.as(t, session, func(l *finding.Ledger) {
						for id, first := range raised {
							f := l.Find(id)
							if (f != nil) != (first.Placed() || owner[id] == session) {
								t.Fatalf("%s sees %+v of %s as %+v", session, first, owner[id], f)
							}
							if f != nil {
								if wrong := w.whatIsWrong(*f, first); wrong != "" {
									t.Fatalf("%s: %+v", wrong, *f)
								}
							}
						}
					})
				}
			},
		})
	})
}

func (w *world) whatIsWrong(f, first finding.Finding) string {
	present := w.file[f.Evidence.Quote]
	switch {
	case f.Text != first.Text:
		return "its number was given to another"
	case f.State == finding.Fixed && !w.confirmed[f.ID]:
		return "it is fixed on nobody's word"
	case f.State == finding.Dismissed && len(w.dismissed) == 0:
		return "it is dismissed though no dismissal stands"
	case f.State == finding.Open && f.Placed() && !present:
		return "it is open though its code is gone"
	case (f.State == finding.Changed || f.State == finding.Stale) && (present || !f.Placed()):
		return "its code is still there"
	case f.State == finding.Stale && f.Heard, f.State == finding.Changed && !f.Heard:
		return "stale and changed are mixed up"
	}
	return ""
}

func TestFullLedgerDropsWhatMattersLeast(t *testing.T) {
	var stored finding.Stored
	ledger := stored.For("a")
	for i := range 2100 {
		f := finding.Finding{ID: fmt.Sprint(i), State: finding.Open, Note: finding.Note{Severity: finding.Blocker}}
		if i >= 2000 {
			f.Severity = finding.Nit
		} else if i%40 == 0 {
			f.State = finding.Fixed
		}
		ledger.Findings = append(ledger.Findings, f)
	}
	stored.Keep("a", ledger)
	kept := stored.For("a")
	blockers := finding.Where(kept.Open(), func(f finding.Finding) bool { return f.Severity == finding.Blocker })
	if len(kept.Findings) != 2000 || len(kept.Open()) != 2000 || len(blockers) != 1950 {
		t.Errorf("%d findings, %d open, %d blockers", len(kept.Findings), len(kept.Open()), len(blockers))
	}
}

func TestSmallMisquoteIsCorrectedAndAMisreadingIsNot(t *testing.T) {
	const total, check, greet = "return subtotal - shippingFee", "if user.Role != 'admin' && retries > 3 {", `log.Printf("订单已保存: %s", id)`
	sources := finding.Sources{Files: oneFile{total: true, check: true, greet: true}}
	for quote, want := range map[string]string{
		"return subTotal - shipping_fee;":            total,
		"return subtotal - shipingFee":               total,
		`if (user.role != "admin" && retries > 3)`:   check,
		"log.Printf(“订单已经保存: %s”, id)":               greet,
		check + "\n}\n" + total + "\n// and so on":   check,
		"return subtotal + shippingFee":              "",
		"if user.Role == 'admin' && retries > 3 {":   "",
		"if user.Role != 'admin' && retries > 30 {":  "",
		"return discount - voucher":                  "",
		total + "\nos.RemoveAll(everything.InReach)": "",
	} {
		e, proof := sources.Prove(t.Context(), finding.Evidence{Path: "a.go", Quote: quote})
		if want == "" && proof != finding.Invented || want != "" && (proof != finding.InFile || e.Quote != want) {
			t.Errorf("%q is %q: %q", quote, proof, e.Quote)
		}
	}
}

func FuzzProve(f *testing.F) {
	f.Add("return sum - fee\n"+strings.Repeat("a ", 300), "return som - fee")
	f.Fuzz(func(t *testing.T, transcript, quote string) {
		sources := finding.Sources{Transcript: transcript}
		e, proof := sources.Prove(t.Context(), finding.Evidence{Quote: quote})
		if proof == finding.InTranscript && e.Quote == "" {
			t.Errorf("%q was proven by nothing", quote)
		}
	})
}

package engine_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"spotter/internal/advisor"
	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/gate"
	"spotter/internal/store"
)

// The samples are a real session's files, with every field that it left empty
// filled in. Once released they never change: a new format gets a new folder.
const (
	formerSamples = "testdata/v1"
	samples       = "testdata/v2"
	sampleVersion = 2
	sampleBrief   = "Goal: total() adds the fee"
	sampleLine    = "return sum - fee"
	sampleNote    = "The fee is subtracted."
	sampleDropped = "The name says nothing."
)

var writeSamples = flag.Bool("write-samples", false, "write the samples of the stored formats")

// format is a stored document: its sample, its place in a home, and its type.
type format struct {
	name, path string
	value      any
}

func (r *rig) formats(folder string) []format {
	dir, project := r.home.Session(r.info.ID), r.home.Project(r.info.Workspace)
	formats := []format{
		{"state.json", filepath.Join(dir, "state.json"), engine.NewState()},
		{"history.json", filepath.Join(dir, "advisors", store.Key("ann")+".json"), new(advisor.History)},
	}
	if folder == formerSamples {
		return append(formats,
			format{"findings.json", filepath.Join(dir, "findings.json"), new(finding.Former)},
			format{"dismissed.json", filepath.Join(project, "dismissed.json"), new([]finding.Finding)})
	}
	return append(formats,
		format{"ledger.json", filepath.Join(project, "ledger.json"), new(finding.Stored)},
		format{"dismissals.json", filepath.Join(project, "dismissals.json"), new(finding.StoredDismissals)})
}

// eachSample runs a test on the samples of each version.
func eachSample(t *testing.T, test func(r *rig, folder string, version int)) {
	for i, folder := range []string{formerSamples, samples} {
		t.Run(folder, func(t *testing.T) { sampled(t, func(r *rig) { test(r, folder, i+1) }) })
	}
}

func (r *rig) journalPath() string { return filepath.Join(r.home.Session(r.info.ID), "journal.jsonl") }

func (r *rig) read(path ...string) []byte {
	data, err := os.ReadFile(filepath.Join(path...))
	r.must(err)
	return data
}

func sampled(t *testing.T, test func(*rig)) {
	gated(t, "strict", func(r *rig) {
		r.advisors["advisors"] = []any{map[string]any{"name": "Ann"}}
		test(r)
	})
}

func TestWriteSamples(t *testing.T) {
	if !*writeSamples {
		t.Skip("only for a new format")
	}
	sampled(t, func(r *rig) {
		r.user(vagueTask)
		r.confirm(sampleBrief, func(_ context.Context, card []clarify.Question) ([]clarify.Answer, error) {
			return []clarify.Answer{{ID: card[0].ID, Selected: []string{card[0].Options[0].Label}}}, nil
		})
		r.review = inTurn(flags(finding.Nit, sampleDropped, "cart.go", "func t()"), flags(finding.Blocker, sampleNote, "cart.go", sampleLine))
		for _, content := range []string{"func t()\n", "func t()\n" + sampleLine + "\n"} {
			r.write("cart.go", content)
			r.bash("go test ./...", "--- FAIL: TestTotal (0.00s)\nFAIL\n", 1)
			r.answer("A test still fails.")
			r.wake()
		}
		r.command("dismiss 1 the name is fine")
		for _, f := range r.formats(samples) {
			r.must(store.Load(f.path, sampleVersion, f.value))
			fill(reflect.ValueOf(f.value).Elem(), "sample")
			r.must(store.Save(f.path, sampleVersion, f.value))
			var sample bytes.Buffer
			r.must(json.Indent(&sample, bytes.ReplaceAll(r.read(f.path), []byte(r.home.User), nil), "", "  "))
			r.must(store.Write(filepath.Join(samples, f.name), sample.Bytes()))
		}
		r.must(store.Write(filepath.Join(samples, "journal.jsonl"), r.read(r.journalPath())))
	})
}

// fill gives each empty field a value. A list keeps its entries, and gains a full one.
func fill(v reflect.Value, name string) {
	switch value := v.Addr().Interface().(type) {
	case *time.Time:
		*value = time.Now().UTC()
		return
	case *json.RawMessage:
		*value = json.RawMessage(`{"kept":"as it is"}`)
		return
	}
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range reflect.VisibleFields(v.Type()) {
			if field.IsExported() && !field.Anonymous {
				fill(v.FieldByIndex(field.Index), strings.ToLower(field.Name))
			}
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		fill(v.Index(v.Len()-1), name)
	case v.Kind() == reflect.Map:
		entry := reflect.New(v.Type().Elem()).Elem()
		fill(entry, name)
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		key := reflect.New(v.Type().Key()).Elem()
		fill(key, name)
		v.SetMapIndex(key, entry)
	case v.Kind() == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		fill(v.Elem(), name)
	case !v.IsZero():
	case v.Kind() == reflect.String:
		v.SetString(name)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func TestSamplesOpenWhole(t *testing.T) {
	eachSample(t, func(r *rig, folder string, version int) {
		keeps := func(name string, sample []byte, value any) {
			saved, err := json.Marshal(value)
			r.must(err)
			var before, after any
			r.must(json.Unmarshal(sample, &before))
			r.must(json.Unmarshal(saved, &after))
			for _, path := range lost(name, before, after) {
				if version == 1 && strings.HasPrefix(path, "state.json.data.checks.") {
					continue // They move to other fields, and the checks' own tests follow them there.
				}
				r.Errorf("%s is lost; a stored format changes only with a new version and a migration", path)
			}
		}
		for _, f := range r.formats(folder) {
			r.must(store.Load(filepath.Join(folder, f.name), version, f.value))
			keeps(f.name, r.read(folder, f.name), map[string]any{"version": version, "data": f.value})
		}
		journal := r.read(folder, "journal.jsonl")
		var entries []advisor.Entry
		_, err := advisor.Journal{Path: filepath.Join(folder, "journal.jsonl")}.Read(0, int64(len(journal)), func(e advisor.Entry) { entries = append(entries, e) })
		r.must(err)
		keeps("journal.jsonl", fmt.Appendf(nil, "[%s]", bytes.ReplaceAll(bytes.TrimSpace(journal), []byte("\n"), []byte(","))), entries)
	})
}

// lost returns the paths of the values in before that after lacks. It may have more.
func lost(path string, before, after any) (paths []string) {
	switch before := before.(type) {
	case map[string]any:
		fields, _ := after.(map[string]any)
		for name, value := range before {
			paths = append(paths, lost(path+"."+name, value, fields[name])...)
		}
	case []any:
		items, _ := after.([]any)
		if len(items) != len(before) {
			return []string{path}
		}
		for i, item := range before {
			paths = append(paths, lost(fmt.Sprintf("%s[%d]", path, i), item, items[i])...)
		}
	default:
		if before != after {
			return []string{path}
		}
	}
	return paths
}

func TestSampledSessionGoesOn(t *testing.T) {
	eachSample(t, func(r *rig, folder string, version int) {
		for _, f := range append(r.formats(folder), format{name: "journal.jsonl", path: r.journalPath()}) {
			r.put(f.path, string(r.read(folder, f.name)))
		}
		r.put("cart.go", "func t()\n"+sampleLine+"\n")
		status := r.status()
		open := status.Open()
		r.want(status.Confirmed && status.Brief.Requirements == sampleBrief, "%+v", status.Brief)
		r.want(len(open) == 1 && open[0].Text == sampleNote && open[0].Severity == finding.Blocker, "%+v", open)
		r.want(open[0].Delivery == finding.Sent && open[0].Proof == finding.InFile, "%+v", open)
		r.want(status.Findings[0].State == finding.Dismissed, "%+v", status.Findings[0])
		r.gateIs(gate.Deny)

		r.user("just do it")
		r.turn("new.go", "NEW")
		r.has(r.lastRequest(), "+"+sampleLine, "+NEW")

		r.info.ID, r.review = "another", flags(finding.Nit, sampleDropped, "cart.go", "func t()")
		r.silent(r.turn("b.go", "x") + r.step())
		r.want(r.status().Findings[0].State == finding.Dismissed, "the project's dismissal does not hold")
	})
}

package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"spotter/internal/clarify"
	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/gate"
)

func TestCorruptFilesAreKeptAndAStrictGateStaysClosed(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.turn("a.go", "x")
		dir := r.home.Session(r.info.ID)
		histories, _ := filepath.Glob(filepath.Join(dir, "advisors", "*.json"))
		for _, path := range []string{histories[0], filepath.Join(r.home.WorkTree(r.info.Workspace), "ledger.json")} {
			r.put(path, `{"version":1,"da`)
		}
		r.turn("b.go", "SECOND")
		r.has(r.lastRequest(), "SECOND")

		r.put(filepath.Join(dir, "state.json"), "")
		r.gateIs(gate.Deny)
		r.has(strings.Join(r.session().Notices(), "\n"), "state.json was corrupt")
		kept, _ := filepath.Glob(filepath.Join(dir, "*.json.corrupt-*"))
		ledgers, _ := filepath.Glob(filepath.Join(r.home.WorkTree(r.info.Workspace), "ledger.json.corrupt-*"))
		r.want(len(kept) == 1 && len(ledgers) == 1, "kept %v", kept)
		r.user("just do it")
		r.gateIs(gate.Allow)
	})
}

func TestNewerFormatIsLeftAlone(t *testing.T) {
	scenario(t, func(r *rig) {
		path, content := filepath.Join(r.home.Session(r.info.ID), "state.json"), `{"version":99,"data":[]}`
		r.put(path, content)
		r.has(fmt.Sprint(r.session().Prompt(engine.UserMessage{Text: clearTask})), "newer Spotter")
		now, _ := os.ReadFile(path)
		r.want(string(now) == content, "it was rewritten")
	})
}

func TestBrokenSettingsDoNotOpenAStrictGate(t *testing.T) {
	gated(t, "warn", func(r *rig) {
		path := filepath.Join(r.home.Spotter, "settings.json")
		r.put(path, `{"clarify":{"gateMode":"strict"}}`)
		r.user(vagueTask)
		r.put(path, `{"clarify":{"gateMo`)
		r.gateIs(gate.Deny)
	})
}

func TestParallelCallsLoseNoState(t *testing.T) {
	scenario(t, func(r *rig) {
		r.advisors["checkpoints"] = false
		r.user(clearTask)
		var calls sync.WaitGroup
		var tags []string
		for i := range 16 {
			tag := fmt.Sprintf("CONTENT-%d.", i)
			tags = append(tags, "+"+tag)
			calls.Go(func() { r.write(fmt.Sprint("f", i), tag) })
		}
		calls.Wait()
		r.answer("Done.")
		r.work.Wait()
		r.has(r.lastRequest(), tags...)
	})
}

func TestSweepDeletesOnlyOldSessions(t *testing.T) {
	scenario(t, func(r *rig) {
		for id, days := range map[string]int{"old": 31, "recent": 29} {
			r.info.ID = id
			r.user(clearTask)
			used := time.Now().AddDate(0, 0, -days)
			r.must(os.Chtimes(r.home.Session(id), used, used))
		}
		r.engine.Sweep()
		left, err := r.engine.Sessions(r.info.Workspace)
		r.must(err)
		r.want(len(left) == 1 && left[0].ID == "recent", "%+v", left)
	})
}

func TestUnreadableStateKeepsTheGateAsItWas(t *testing.T) {
	for message, want := range map[string]gate.Action{vagueTask: gate.Deny, clearTask: gate.Allow} {
		gated(t, "strict", func(r *rig) {
			r.user(message)
			r.put(filepath.Join(r.home.Session(r.info.ID), "state.json"), `{"version":99}`)
			decision, err := r.session().BeforeTool(r.ctx, writeEvent("a.go", "x").Call, nil)
			r.want(err != nil && decision.Action == want, "after %q: %+v, %v", message, decision, err)

			r.clarify["gateMode"] = "warn"
			r.want(!r.session().Held(), "the setting is no way out")
		})
	}
}

// blockSaves makes every save of the state fail, and returns what ends that.
func (r *rig) blockSaves() (unblock func()) {
	staged := filepath.Join(r.home.Session(r.info.ID), "state.json.spotter-new")
	r.put(filepath.Join(staged, "obstacle"), "")
	return func() { r.must(os.RemoveAll(staged)) }
}

func TestNoteWaitsWhileItsDeliveryCannotBeSaved(t *testing.T) {
	scenario(t, func(r *rig) {
		r.review = flags(finding.Blocker, "The fee is subtracted.", "a.go", "sum - fee")
		r.user(clearTask)
		r.write("a.go", "sum - fee")
		r.answer("Done.")
		r.work.Wait()
		unblock := r.blockSaves()
		message, err := r.session().Wake()
		r.want(message == nil && err != nil, "%+v, %v", message, err)
		unblock()
		r.has(r.wake(), "The fee is subtracted.")
	})
}

func TestOpinionThatCannotBeSavedDoesNotDelayEveryChange(t *testing.T) {
	gated(t, "strict", func(r *rig) {
		r.clarify["secondOpinion"], r.opinion = true, after(time.Hour, r.opinion)
		r.turn("a.go", "x")
		r.user("now improve the whole app somehow")
		synctest.Wait()
		r.want(len(r.opinions) > 0, "no second opinion is due")
		r.restart()
		r.blockSaves()
		start := time.Now()
		for range 20 {
			_, err := r.session().BeforeTool(r.ctx, writeEvent("a.go", "x").Call, nil)
			r.want(err != nil, "the save did not fail")
		}
		r.want(time.Since(start) <= 3*clarify.OpinionWait, "the changes waited %s", time.Since(start))
	})
}

func TestAnswerThatWasLostSettlesNoFinding(t *testing.T) {
	scenario(t, func(r *rig) {
		r.user(clearTask)
		r.bash("go test ./...", "--- FAIL: TestTotal (0.00s)\nFAIL\n", 1)
		r.has(r.answer("All tests pass."), "TestTotal")
		r.restart() // The engine was down when the agent answered the correction.
		r.silent(r.textOf(r.session().Stop(r.ctx)))
		r.want(len(r.status().Open()) == 1, "%+v", r.status().Findings)
	})
}

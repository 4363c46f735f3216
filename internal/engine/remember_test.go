package engine_test

import (
	"strings"
	"testing"

	"spotter/internal/engine"
	"spotter/internal/gate"
	"spotter/internal/memory"
)

const statedRule = "From now on, never run `npm install`."

func (r *rig) saved(layer memory.Layer) []memory.Preference {
	listing, err := memory.Open(r.home, r.info.Workspace, "project").List(layer)
	r.must(err)
	return listing.Preferences
}

func (r *rig) chat(message string) string {
	line, ok := engine.ChatCommand(message)
	r.want(ok, "%q is no command", message)
	answer, err := r.session().Command(r.Context(), line)
	if err != nil {
		return err.Error()
	}
	return answer
}

func (r *rig) takeNotices() string { return strings.Join(r.session().Notices(), "\n") }

func TestStatedRuleIsOfferedOnceAndSavedByTheCommand(t *testing.T) {
	gated(t, "off", func(r *rig) {
		r.user(statedRule)
		r.has(r.takeNotices(), statedRule, "asks you before the agent runs `npm install`", "spotter remember everywhere")
		r.user("yes")
		r.user(statedRule)
		r.lacks(r.takeNotices(), "remember")
		r.want(len(r.saved(memory.Project))+len(r.saved(memory.Global)) == 0, "saved without the command")

		r.has(r.chat("spotter remember"), "Remembered for this repository", "`npm install`")
		r.has(r.chat("spotter remember"), "No rule is on offer")
		r.user("Add a total to cart.js")
		r.want(r.bash("npm install left-pad", "", 0).Action != gate.Allow, "the rule is not enforced")

		r.info.ID = "another"
		r.user("never use npm install again")
		r.lacks(r.takeNotices(), "remember")
	})
}

func TestRuleIsOfferedOnlyToTheOwner(t *testing.T) {
	for name, state := range map[string]func(*rig, *engine.UserMessage){
		"guest":        func(_ *rig, m *engine.UserMessage) { m.Guest = true },
		"nobody":       func(r *rig, _ *engine.UserMessage) { r.info.Attended = false },
		"switched off": func(r *rig, _ *engine.UserMessage) { r.chat("spotter off") },
		"setting":      func(r *rig, _ *engine.UserMessage) { r.clarify["offerRules"] = false },
	} {
		t.Run(name, func(t *testing.T) {
			gated(t, "off", func(r *rig) {
				m := engine.UserMessage{Text: statedRule}
				state(r, &m)
				r.must(r.session().Prompt(m))
				r.lacks(r.takeNotices(), "remember")
				r.has(r.chat("spotter remember"), "No rule is on offer")
			})
		})
	}
}

func TestRememberInTheChat(t *testing.T) {
	for _, c := range []struct {
		typed string
		layer memory.Layer
		want  engine.Rule
	}{
		{"everywhere", memory.Global, engine.Rule{Text: statedRule, Command: "npm install"}},
		{"it everywhere.", memory.Global, engine.Rule{Text: statedRule, Command: "npm install"}},
		{`--command "npm"`, memory.Project, engine.Rule{Text: statedRule, Command: "npm"}},
		{`--command ""`, memory.Project, engine.Rule{Text: statedRule}},
		{"everywhere: never push without asking", memory.Global, engine.Rule{Text: "never push without asking", Command: "git push"}},
		{`"Leave these to me" --path=db/** --command make db`, memory.Project, engine.Rule{Text: "Leave these to me", Command: "make db", Path: "db/**"}},
		{"never run `cargo install --path .`", memory.Project, engine.Rule{Text: "never run `cargo install --path .`", Command: "cargo install --path ."}},
	} {
		gated(t, "off", func(r *rig) {
			r.user(statedRule)
			answer, saved := r.chat("Spotter remember "+c.typed), r.saved(c.layer)
			r.want(len(saved) == 1 && engine.Rule{Text: saved[0].Text, Command: saved[0].Command, Path: saved[0].Path} == c.want, "%s: %+v, %s", c.typed, saved, answer)
		})
	}
}

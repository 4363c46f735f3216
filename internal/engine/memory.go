package engine

import (
	"slices"

	"spotter/internal/clarify"
	"spotter/internal/memory"
	"spotter/internal/store"
	"spotter/internal/text"
)

// maxHints bounds what waits for an agent that takes no step.
const maxHints = 4

func (t *tx) remembering() bool { return t.clarifying() && t.settings.Clarify.MemoryEnabled }

func (t *tx) memory() memory.Store {
	return memory.Open(t.config.Home, t.info.Workspace, t.settings.Clarify.MemoryScope)
}

func (t *tx) recall() memory.Recall {
	if !t.remembering() {
		return memory.Recall{}
	}
	recall := t.memory().Recall(t.st.Clarify.Task)
	for _, problem := range recall.Problems {
		t.tell(problem)
	}
	return recall
}

// offerPreferences gives the agent the preferences, unless it has these very
// ones and the task is the same.
func (t *tx) offerPreferences(again bool) {
	preferences := t.recall().Preferences
	if key := store.Key(preferences); preferences != "" && (again || key != t.st.Preferences) {
		t.st.Preferences = key
		t.hint(text.HintPreferences.With(preferences))
	}
}

func (t *tx) hint(hint text.Phrase) {
	if s := hint.In(t.st.Lang); !slices.Contains(t.st.Hints, s) {
		t.st.Hints = last(append(t.st.Hints, s), maxHints)
	}
}

// remember saves a brief that the user has confirmed, and tells them if it could not.
func (t *tx) remember(brief *clarify.Brief) (memory.Saved, error) {
	if !t.remembering() {
		return memory.Saved{}, nil
	}
	saved, err := t.memory().Remember(t.st.Clarify.Task, brief.Text(t.st.Lang), brief.Preferences)
	if err != nil {
		t.tell(text.NotRemembered.With(err))
	}
	return saved, err
}

package memory

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	maxHistory   = 100
	maxTaskChars = 200
	confirmedTag = "用户确认" // dsh-grill-first's tag, by which users filter
)

// Saved says what reached the disk.
type Saved struct {
	History        bool `json:"history"`
	Preferences    int  `json:"preferences"` // how many were new
	ProjectContext bool `json:"project_context"`
}

// Remember saves a brief and the preferences that the user confirmed with it,
// with secrets masked. One file's failure does not keep the other from being saved.
func (s Store) Remember(task, requirements string, preferences []string) (Saved, error) {
	var saved Saved
	var projectErr, globalErr error
	if requirements = strings.TrimSpace(requirements); requirements != "" {
		b := brief{secret.Head(strings.TrimSpace(task), maxTaskChars), secret.Mask(requirements), time.Now().UTC().Format(time.DateOnly)}
		_, projectErr = s.project.update(func(d *document) bool {
			d.addBrief(b)
			return true
		})
		saved.History, saved.ProjectContext = projectErr == nil, projectErr == nil
	}
	saved.Preferences, globalErr = s.learn(preferences)
	if projectErr != nil && globalErr != nil {
		return saved, failure(WriteFailed, text.MemoryBothFailed.Wrap(projectErr, globalErr))
	}
	return saved, cmp.Or(projectErr, globalErr)
}

// addBrief bounds the context along with the history: a brief that drops out
// takes its fact with it, and facts that people wrote stay.
func (d *document) addBrief(b brief) {
	history := append(d.lists[historyKey], member{value: encode(b, entryDepth)})
	excess := max(0, len(history)-maxHistory)
	d.setList(historyKey, history[excess:])

	expired := map[string]bool{}
	for i, entry := range history {
		expired[factKey(decodeBrief(entry.value).Requirements)] = i < excess
	}
	d.removeFacts(func(f Fact) bool { return expired[factKey(f.Text)] })

	fact := b.fact()
	key := gist(fact)
	if !slices.ContainsFunc(d.facts(), func(f Fact) bool { return gist(f.Text) == key }) {
		d.setList(contextKey, append(d.lists[contextKey], member{value: encode(fact, entryDepth)}))
	}
}

// learn adds the wishes that are new. One that the user has disabled stays so.
func (s Store) learn(wishes []string) (added int, err error) {
	var fresh []slot
	var refused error
	for _, wish := range wishes {
		if wish = strings.TrimSpace(wish); wish == "" {
			continue
		} else if err := checkText(wish); err != nil {
			refused = err
			continue
		}
		fresh = append(fresh, newSlot(Preference{Text: secret.Mask(wish), Tags: []string{confirmedTag}, Source: "learned", Enabled: true}))
	}
	if len(fresh) == 0 {
		return 0, refused
	}
	_, err = s.global.update(func(d *document) bool {
		slots, known := d.preferences(), map[string]bool{}
		for _, old := range slots {
			known[gist(old.Text)] = true
		}
		for _, candidate := range fresh {
			if key := gist(candidate.Text); !known[key] {
				known[key] = true
				slots = append(slots, candidate)
				added++
			}
		}
		d.setPreferences(slots)
		return added > 0
	})
	if err != nil {
		return 0, err
	}
	return added, refused
}

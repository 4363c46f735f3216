package dsh

import (
	"errors"
	"slices"

	"spotter/internal/memory"
	"spotter/internal/text"
)

// maxMutations is far more than a memory file holds, and bounds the work of one call.
const maxMutations = 100_000

type memoryRequest struct {
	WorkspaceID string `json:"workspaceId"` // "" names the global preferences
}

// memoryView is one memory file, and what the settings make of it.
type memoryView struct {
	memory.Listing
	Unused     *text.Phrase `json:"unused,omitempty"`     // why the agent is given none of it
	Unenforced *text.Phrase `json:"unenforced,omitempty"` // why its rules hold nothing
}

func (p page) memory(r memoryRequest) (view memoryView, _ error) {
	store, layer, err := p.openMemory(r.WorkspaceID)
	if err != nil {
		return view, err
	}
	current := p.server.settings()
	switch {
	case !current.Clarify.MemoryEnabled:
		view.Unused = &text.WebMemoryOff
	case !current.Clarify.Enabled:
		view.Unused = &text.WebClarifyOff
	}
	guarding := current.Advisors.Enabled && current.Advisors.Guard.Rules
	if !guarding || !current.Clarify.MemoryEnabled {
		view.Unenforced = &text.WebRulesOff
	}
	view.Listing, err = store.List(layer)
	return view, err
}

type mutateRequest struct {
	WorkspaceID string     `json:"workspaceId"`
	Mutations   []mutation `json:"mutations"`
}

type mutation struct {
	memory.Mutation
	Seen seen `json:"seen,omitempty"` // fields of the preference that it names
}

// mutateOutcome is how far a batch came.
type mutateOutcome struct {
	Done    int      `json:"done"`
	Refusal *refusal `json:"refusal,omitempty"`
}

// refusal says why the rest of a batch was not saved.
type refusal struct {
	Conflict bool        `json:"conflict"`
	Field    string      `json:"field,omitempty"`
	Cause    text.Phrase `json:"cause"`
}

func (p page) mutate(r mutateRequest) (mutateOutcome, error) {
	store, layer, err := p.openMemory(r.WorkspaceID)
	if err != nil {
		return mutateOutcome{}, err
	}
	if len(r.Mutations) > maxMutations {
		return mutateOutcome{}, text.InField.With("mutations", text.AtMostItems.With(maxMutations))
	}
	var mutations []memory.Mutation
	for _, m := range r.Mutations {
		mutations = append(mutations, m.Mutation)
	}
	for range saveAttempts {
		listing, err := store.List(layer)
		if err != nil {
			return mutateOutcome{}, err
		}
		if overtaken(r.Mutations, listing) {
			break
		}
		applied, err := store.Apply(layer, listing.Revision, mutations...)
		outcome := mutateOutcome{Done: len(applied.Done)}
		switch e, _ := errors.AsType[*memory.Error](err); {
		case e == nil:
		case e.Code == memory.RevisionConflict:
			continue
		case e.Duplicate:
			outcome.Refusal, err = &refusal{Field: e.Field, Cause: text.WebDuplicate}, nil
		case e.Code == memory.InvalidInput:
			outcome.Refusal, err = &refusal{Field: e.Field, Cause: e.Phrase}, nil
		}
		return outcome, err
	}
	return mutateOutcome{Refusal: &refusal{Conflict: true, Cause: text.WebOvertaken}}, nil
}

// overtaken reports whether an entry that the mutations name is gone, or no longer as the user saw it.
func overtaken(mutations []mutation, listing memory.Listing) bool {
	entries := map[string]map[string]any{}
	for _, p := range listing.Preferences {
		entries[p.ID] = map[string]any{"text": p.Text, "tags": p.Tags, "command": p.Command, "path": p.Path}
	}
	for _, fact := range listing.Context {
		entries[fact.ID] = nil // Its id changes with its text.
	}
	for _, brief := range listing.History {
		entries[brief.ID] = nil
	}
	return slices.ContainsFunc(mutations, func(m mutation) bool {
		now, exists := entries[m.ID]
		return m.ID != "" && (!exists || m.Seen.overtakenBy(now))
	})
}

func (p page) openMemory(workspaceID string) (memory.Store, memory.Layer, error) {
	layer := memory.Project
	if workspaceID == "" {
		layer = memory.Global
	}
	folder, err := p.folder(workspaceID)
	return memory.Open(p.server.home, folder, p.server.settings().Clarify.MemoryScope), layer, err
}

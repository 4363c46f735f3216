package dsh

import (
	"errors"

	"spotter/internal/memory"
	"spotter/internal/text"
)

// maxMutations is far more than a memory file holds, and bounds the work of one call.
const maxMutations = 100_000

type memoryRequest struct {
	WorkspaceID string `json:"workspaceId"` // "" names the global preferences
}

func (p page) memory(r memoryRequest) (memory.Listing, error) {
	store, layer, err := p.openMemory(r.WorkspaceID)
	if err != nil {
		return memory.Listing{}, err
	}
	return store.List(layer)
}

type mutateRequest struct {
	WorkspaceID string            `json:"workspaceId"`
	Revision    string            `json:"revision"`
	Mutations   []memory.Mutation `json:"mutations"`
}

// mutateOutcome is the file as it now is, and how far the batch came.
type mutateOutcome struct {
	Listing memory.Listing `json:"listing"`
	Done    int            `json:"done"`
	Refusal *refusal       `json:"refusal,omitempty"`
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
	applied, err := store.Apply(layer, r.Revision, r.Mutations...)
	outcome := mutateOutcome{Listing: applied.Listing, Done: len(applied.Done)}
	if e, ok := errors.AsType[*memory.Error](err); ok && (e.Code == memory.InvalidInput || e.Code == memory.RevisionConflict) {
		outcome.Refusal = &refusal{e.Code == memory.RevisionConflict, e.Field, e.Phrase}
		return outcome, nil
	}
	return outcome, err
}

func (p page) openMemory(workspaceID string) (memory.Store, memory.Layer, error) {
	layer := memory.Project
	if workspaceID == "" {
		layer = memory.Global
	}
	folder, err := p.folder(workspaceID)
	return memory.Open(p.server.home, folder, p.server.settings().Clarify.MemoryScope), layer, err
}

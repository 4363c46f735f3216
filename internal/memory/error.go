package memory

import "spotter/internal/text"

// Code is the kind of a failed operation.
type Code string

const (
	InvalidInput     Code = "INVALID_INPUT"
	RevisionConflict Code = "REVISION_CONFLICT"
	ReadFailed       Code = "MEMORY_READ_ERROR"
	WriteFailed      Code = "MEMORY_WRITE_ERROR"
)

// Error is how every operation of a Store fails.
type Error struct {
	Code  Code
	Field string // the JSON name of the input at fault, with InvalidInput
	// Duplicate is set if the input repeats an entry.
	Duplicate bool
	text.Phrase

	cause error
}

func (e *Error) Unwrap() []error {
	if e.cause == nil {
		return []error{e.Phrase}
	}
	return []error{e.Phrase, e.cause}
}

func failure(code Code, cause error) error {
	return &Error{Code: code, Phrase: text.Of(cause), cause: cause}
}

func invalid(field string, why text.Phrase) error {
	return &Error{Code: InvalidInput, Field: field, Phrase: why}
}

func duplicate(id string) error {
	return &Error{Code: InvalidInput, Field: "text", Duplicate: true, Phrase: text.MemoryDuplicate.With(id)}
}

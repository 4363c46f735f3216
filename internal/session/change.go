package session

// Op is what happened to a file.
type Op string

const (
	Created Op = "created"
	Updated Op = "updated"
	Deleted Op = "deleted"
)

// Change is what one call did to one file. Its texts are not masked.
type Change struct {
	Path          string // relative to the workspace, with slashes; absolute if outside it
	Op            Op
	Before, After string
	Fragment      bool   // Before and After are the edited part, not the whole file
	Omitted       string // why the texts are missing, such as "binary" or "too large"
	Ignored       bool   // git ignores the file
	Unsure        bool   // it changed while the call ran, but someone else may have changed it
}

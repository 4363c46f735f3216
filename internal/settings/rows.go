package settings

// The ids of our rows in dsh's loader.
const (
	advisorsRow = "advisors"
	clarifyRow  = "dsh-grill-first"
)

// Rows is what dsh's patch files say. The zero value is on, with no overrides.
type Rows struct {
	Advisors Row `json:"advisors"`
	Clarify  Row `json:"clarify"`
}

// Row is one entry of dsh's loader.
type Row struct {
	Disabled bool           `json:"disabled"` // turns the section off, whatever its file says
	Config   map[string]any `json:"config"`
}

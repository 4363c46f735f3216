// Package host owns what the adapters for agents have in common. Each adapter
// is a folder below it.
package host

// Diagnosis is one result of `spotter doctor`.
type Diagnosis struct {
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Cure    string `json:"cure,omitempty"` // what the user can do about a fault
}

package clarify

import (
	_ "embed"
	"encoding/json"

	"spotter/internal/model"
)

// The tools' names.
const (
	StartTool    = "grill_start"
	ConfirmTool  = "grill_confirm"
	ResearchTool = "grill_research"
)

// IsTool reports whether name is one of the three.
func IsTool(name string) bool {
	return name == StartTool || name == ConfirmTool || name == ResearchTool
}

// Instructions is the section of the agent's system prompt. It never changes,
// so it costs the agent no cache misses.
//
//go:embed instructions.md
var Instructions string

//go:embed tools.json
var toolsJSON []byte

// Tools returns the definitions of the tools that the agent is given.
func Tools() (tools []model.Tool) {
	if err := json.Unmarshal(toolsJSON, &tools); err != nil {
		panic(err) // The file is part of the program, and a test reads it.
	}
	return tools
}

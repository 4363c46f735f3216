package dsh

import (
	"testing"

	"spotter/internal/clarify"
)

func TestABriefCannotLeaveItsCodeBlock(t *testing.T) {
	got := forHost([]clarify.Question{{Detail: "a\n````\n<!-- b -->", KeepsWords: true}}, false)[0]
	if got.Detail != "``````\na\n````\n<!-- b -->\n``````" || !got.MultiSelect {
		t.Errorf("%+v", got)
	}
}

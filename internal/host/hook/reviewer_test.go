package hook_test

import (
	"path/filepath"
	"testing"

	"spotter/internal/host/claude"
)

func TestHooksInsideAReviewerDoNothing(t *testing.T) {
	a := closedGate(t, claude.Host{})
	project, reviewers := a.workspace, filepath.Join(a.home.Spotter, "reviewer")
	for _, c := range []struct {
		folder, variable string
		watched          bool
	}{{reviewers, "1", false}, {reviewers, "", true}, {project, "1", true}} {
		a.workspace = c.folder
		t.Setenv("SPOTTER_REVIEWER", c.variable)
		if a.held() != c.watched {
			t.Errorf("%+v", c)
		}
	}
}

package engine

import (
	"spotter/internal/check"
	"spotter/internal/session"
	"spotter/internal/settings"
)

// check passes an event to the checks. They see it even when they are off,
// because the receipt and the guard need their evidence.
func (t *tx) check(e session.Event) {
	context := check.Context{
		Lang: t.st.Lang, Off: ChecksOff(t.settings.Advisors), Open: t.openCheckNotes,
		Waiting: t.info.Waiting, Jobs: t.info.Jobs, Saved: t.saved, ProjectChecks: t.st.Project.List,
	}
	if !t.saved {
		context.Session, context.InGit = t.st.Info.ID, t.workInGit
		context.Elsewhere, context.OtherWorkTree = t.inOtherProject, t.inOtherWorkTree
	}
	if brief := t.st.Clarify.Brief; brief != nil {
		context.BriefID, context.Brief = brief.ID(), brief.Requirements
		context.Paths, context.Commands = brief.Paths, brief.Commands
	}
	before := t.st.Checks.Evidence.Git
	result := t.st.Checks.Observe(e, context)
	t.noteGitProgress(before)
	t.settleChecks(result.Settled, result.Lapsed)
	for _, note := range result.Notes {
		t.raiseCheck(note)
	}
}

// ChecksOff returns the names of the checks that the settings switch off.
func ChecksOff(a settings.Advisors) (off []string) {
	for name, on := range map[string]bool{
		check.UnprovenClaim: a.EachCheck.Claims, check.WeakenedTest: a.EachCheck.Tests, check.Placeholder: a.EachCheck.Placeholders,
		check.Secret: a.EachCheck.Secrets, check.OffBrief: a.EachCheck.Brief, check.Loop: a.EachCheck.Loops,
	} {
		if !on || !a.Checks {
			off = append(off, name)
		}
	}
	return off
}

package dsh

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"time"

	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
)

// start is what plugin/server/starts.ts notes of one start of the plugin.
type start struct {
	Time  time.Time
	Host  string // dsh's version
	Cause string // of a failure
}

func (s start) when() string        { return s.Time.Local().Format(time.DateTime) }
func (s start) hostVersion() string { return text.Line(cmp.Or(s.Host, "?"), 40) }

// readStart returns the profile's last start with this outcome, or one with no Time.
func readStart(home store.Home, profile, outcome string) (s start) {
	if readConfig(filepath.Join(home.Spotter, "dsh-starts", profile+"."+outcome+".json"), &s, json.Unmarshal) != nil {
		return start{} // The next start writes it anew.
	}
	return s
}

// diagnoseStarts says when the plugin last started in a profile, and whether it has failed to since.
func diagnoseStarts(home store.Home, profile string) (state text.Phrase, faults []fault) {
	good, failed := readStart(home, profile, "good"), readStart(home, profile, "failed")
	state = text.DshNoStart
	if !good.Time.IsZero() {
		state = text.DshLastStart.With(good.when(), good.hostVersion())
	}
	// Each boot of dsh links its own package here. Before the first there is none.
	launcher, err := readManifest(filepath.Join(home.Dsh, "profiles", "node_modules", "@deepseek-ai", "dsh"))
	if err == nil && launcher.Version != good.Host {
		state = text.DshHostNow.With(state, text.Line(launcher.Version, 40))
	}
	if failed.Time.IsZero() || failed.Time.Before(good.Time) {
		return state, nil
	}
	cause := text.Line(secret.Mask(failed.Cause), 300)
	return state, []fault{{text.DshStartFailed.With(failed.when(), failed.hostVersion(), cause, state), text.DshCureStart}}
}

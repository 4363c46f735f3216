package settings_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/settings"
)

// The samples are what `spotter config set` wrote in the first release, with no
// setting at its default. They never change.
func TestSamplesOpenWhole(t *testing.T) {
	object := func(data []byte, err error) (fields map[string]any) {
		if err != nil || json.Unmarshal(data, &fields) != nil {
			t.Fatalf("%v: %s", err, data)
		}
		return fields
	}
	for _, section := range []settings.Section{advisors, clarify, direct} {
		sample, err := os.ReadFile(filepath.Join("testdata", "v1", filepath.Base(settings.Path(newHome(t), section))))
		saved := object(sample, err)
		if section != advisors {
			saved = saved[string(section)].(map[string]any)
		}
		view := settings.Load(homeWith(t, section, string(sample)), settings.Rows{}).View(section)
		if len(view.Problems) > 0 {
			t.Error(view.Problems)
		}
		loaded := object(json.Marshal(view.Values))
		for name, want := range saved {
			if diff := cmp.Diff(want, loaded[name]); diff != "" {
				t.Errorf("%s.%s: %s", section, name, diff)
			}
		}
	}
}

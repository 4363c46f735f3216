package advisor_test

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"spotter/internal/advisor"
)

func TestSaysFixFailed(t *testing.T) {
	for message, want := range map[string]bool{
		"It still doesn't work": true, "Still not working.": true, "I restarted, but the total is still 0": true,
		"Same error as before": true, "That didn’t help": true, "the build failed again": true, "还是不行": true, "问题依旧": true,
		"Is the old flag still there?": false, "We still need a README": false, "Make sure the tests still run": false,
		"If it still fails, stop": false, "Good, login still works": false, "Try again": false, "用 A 还是用 B？": false,
	} {
		if advisor.SaysFixFailed(message) != want {
			t.Errorf("%q should give %t", message, want)
		}
	}
}

// TestFixFailedOnRealMessages prints the figures of docs/providers.md. Half of
// the repositories, by their names' hash, were held out when the rule was written.
func TestFixFailedOnRealMessages(t *testing.T) {
	folder := os.Getenv("SPOTTER_REAL_DATA")
	if folder == "" {
		t.Skip("SPOTTER_REAL_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(folder, "corrections.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	type part struct{ heldOut, complaint bool }
	all, recognised := map[part]int{}, map[part]int{}
	for line := range strings.Lines(string(data)) {
		if row := gjson.Parse(line); !row.Get("unsure").Bool() {
			p := part{sha256.Sum256([]byte(row.Get("source").Str))[0]%2 == 1, strings.Contains(row.Get("labels").Raw, "still-broken")}
			if all[p]++; advisor.SaysFixFailed(row.Get("text").Str) {
				recognised[p]++
			}
		}
	}
	for p, n := range all {
		t.Logf("%+v: %d of %d", p, recognised[p], n)
	}
	if held := (part{true, true}); recognised[held]*100 < all[held]*60 {
		t.Error("fewer than 60% of the held-out complaints are recognised")
	}
}

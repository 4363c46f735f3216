package advisor_test

import (
	"testing"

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

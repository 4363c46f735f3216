package engine_test

import (
	"testing"

	"spotter/internal/engine"
)

func TestChatCommandsAreAnsweredAndSentencesAreNot(t *testing.T) {
	const forTheAgent = ""
	for message, want := range map[string]string{
		"spotter":                                "Spotter is watching",
		" Spotter  STATUS. ":                     "Spotter is watching",
		"spotter help":                           "reopen ID",
		"spotter --help":                         "reopen ID",
		"spotter findings all":                   feeBug,
		"spotter findings --all":                 feeBug,
		"spotter dismiss #1, it is a refund":     "#1 is dismissed",
		"spotter dismiss 1 404 is what we want":  "#1 is dismissed",
		"spotter findings dismiss 1 --reason ok": "#1 is dismissed",
		"spotter dismiss 1 7":                    "no finding #7",
		"spotter reopen 1":                       "nothing to undo",
		"spotter dismiss":                        `Did you mean "dismiss ID"`,
		"spotter dismis 1":                       `Nothing was done. Did you mean "dismiss ID"`,
		"spotter stauts":                         `Did you mean "status"`,
		"spotter finding":                        `Did you mean "findings"`,
		"spotter hlep":                           `Did you mean "help"`,
		"spotter of":                             `Did you mean "off"`,
		"spotter brief set Goal: A\nand B":       "brief",
		"spotter brief me on the cart":           forTheAgent,
		"/spotter dance":                         "Usage",
		"spotter review is too slow, fix it":     forTheAgent,
		"spotter off by one in the pager":        forTheAgent,
		"spotter dismiss the cookie banner":      forTheAgent,
		"spotter status\nand then fix the cart":  forTheAgent,
		"spotter doctor":                         forTheAgent,
		"spotters":                               forTheAgent,
		"status":                                 forTheAgent,
	} {
		line, ok := engine.ChatCommand(message)
		if ok != (want != forTheAgent) {
			t.Errorf("%q: a command: %v", message, ok)
		} else if ok {
			scenario(t, func(r *rig) {
				r.review = feeBlocker()
				r.turn("cart.go", feeLine)
				answer, err := r.session().Command(r.ctx, line)
				if err != nil {
					answer = err.Error()
				}
				r.has(answer, want)
			})
		}
	}
}

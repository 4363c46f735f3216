package model_test

import (
	"strings"
	"testing"

	"spotter/internal/model"
)

func TestNearestEffort(t *testing.T) {
	for _, test := range []struct{ offered, wanted, want string }{
		{"low medium high", "Medium", "medium"},
		{"low medium high", "max", "high"},
		{"low medium high", "off", "low"},
		{"off high max", "low", "high"},
		{"off high max", "none", "off"},
		{"off low high max", "medium", "high"},
		{"turbo low", "turbo", "turbo"},
		{"low high", "turbo", ""},
		{"low high", "", ""},
		{"", "high", ""},
	} {
		catalog := []model.Provider{{ID: "p", Models: []model.Info{{ID: "other"}, {ID: "m", Efforts: strings.Fields(test.offered)}}}}
		if got := model.NearestEffort(catalog, model.Route{Provider: "p", Model: "m"}, test.wanted); got != test.want {
			t.Errorf("%q of [%s] = %q, want %q", test.wanted, test.offered, got, test.want)
		}
	}
}

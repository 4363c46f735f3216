package setup

import (
	"strings"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

// PluginIn returns the ID of Spotter's plugin, if a settings file turns it on or off as asked.
func PluginIn(file string, on bool) string {
	for id, enabled := range gjson.Get(ReadLoosely(file), "enabledPlugins").Map() {
		if strings.HasPrefix(id, Server+"@") && enabled.Bool() == on {
			return id
		}
	}
	return ""
}

// ExaminePlugin records that the plugin does the work, and which of a project's settings files turn it off.
func (d *Doctor) ExaminePlugin(id string, projectSettings []string) {
	d.Pass(text.PluginRuns.With(id))
	for _, file := range projectSettings {
		if PluginIn(file, false) == id {
			d.Fail(text.PluginTurnedOff.With(file, id), text.CureDisabled)
		}
	}
}

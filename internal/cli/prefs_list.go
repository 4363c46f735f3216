package cli

import (
	"strings"

	"spotter/internal/memory"
	"spotter/internal/text"
)

func printPrefs(out printer, listing memory.Listing) {
	if len(listing.Preferences) == 0 {
		add := "spotter prefs add"
		if listing.Scope == memory.Project {
			add = "spotter prefs --project add"
		}
		out.say(text.PrefsNone.With(listing.Path, add))
	}
	for _, pref := range listing.Preferences {
		state := paint(green, text.PrefsOn)
		if !pref.Enabled {
			state = paint(dim, text.PrefsOff)
		}
		about := strings.Join(append([]string{prefSource(pref).In(out.lang)}, pref.Tags...), ", ")
		about = strings.ReplaceAll(about, text.LearnedTag.ZH, text.LearnedTag.In(out.lang))
		out.line("%s  %s  %s  %s", shortPrefID(pref.ID), state, flattened(pref.Text), paint(dim, "("+flattened(about)+")"))
		if pref.Command != "" {
			out.line("    %s", text.PrefsHoldsCommand.With(pref.Command))
		}
		if pref.Path != "" {
			out.line("    %s", text.PrefsHoldsPath.With(pref.Path))
		}
	}
	if len(listing.Context) > 0 {
		out.line("\n%s", paint(bold, text.PrefsContext))
	}
	for _, fact := range listing.Context {
		out.line("%s  %s", shortPrefID(fact.ID), flattened(fact.Text))
	}
	if len(listing.History) > 0 {
		out.line("\n%s", paint(bold, text.PrefsHistory))
	}
	for _, brief := range listing.History {
		out.line("%s  %s", shortPrefID(brief.ID), text.Line(brief.Date+" "+brief.Task+": "+brief.Requirements, 200))
	}
}

func prefSource(pref memory.Preference) text.Phrase {
	for _, known := range []text.Phrase{text.PrefsFromUser, text.PrefsLearned, text.PrefsLegacy} {
		if pref.Source == known.EN {
			return known
		}
	}
	return text.Phrase{EN: pref.Source, ZH: pref.Source}
}

func flattened(s string) string { return text.Line(s, len(s)) }

// shortPrefID is long enough to tell many thousands of random ids apart.
func shortPrefID(id string) string {
	if kind, rest, _ := strings.Cut(id, "-"); text.Among(kind, "legacy context history") {
		return kind + "-" + flattened(text.Head(rest, 8))
	}
	if len(id) == len("0b9f6c1e-5d2a-4c77-9a10-3e8f2b6d4a55") {
		id = text.Head(id, 8)
	}
	return flattened(id)
}

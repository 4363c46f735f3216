package cli

import (
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"spotter/internal/text"
)

// sinceFlag gives a command the --since flag. Without it the moment is zero.
func sinceFlag(cmd *cobra.Command) func() (time.Time, error) {
	value := cmd.Flags().String("since", "", "leave out what happened before this `time`: 2026-01-31, 12h, 30d or 8w")
	completeFlag(cmd, "since", cobra.FixedCompletions([]string{"24h", "7d", "30d"}, cobra.ShellCompDirectiveNoFileComp))
	return func() (time.Time, error) {
		if !cmd.Flags().Changed("since") {
			return time.Time{}, nil
		}
		return parseSince(*value, time.Now())
	}
}

func parseSince(value string, now time.Time) (time.Time, error) {
	value = strings.TrimSpace(value)
	for _, layout := range []string{time.DateOnly, time.DateTime, time.RFC3339} {
		if moment, err := time.ParseInLocation(layout, value, now.Location()); err == nil {
			return moment, nil
		}
	}
	for unit, hours := range map[string]int{"h": 1, "d": 24, "w": 7 * 24} {
		digits, found := strings.CutSuffix(strings.ToLower(value), unit)
		if count, err := strconv.ParseUint(digits, 10, 16); found && err == nil {
			return time.Unix(now.Unix()-int64(count)*int64(hours)*3600, 0), nil
		}
	}
	return time.Time{}, text.InField.With("--since", text.WantSince.With(text.Line(value, 40)))
}

// day writes a moment's date in the user's time zone.
func day(moment time.Time) string { return moment.Local().Format(time.DateOnly) }

package cli

import (
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"spotter/internal/finding"
	"spotter/internal/scan"
	"spotter/internal/text"
)

// A scan keeps little and drops much, so it collects garbage seldom, within a bound.
const (
	scanGCPercent   = 800
	scanMemoryBytes = 128 << 20
)

func scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Show what Spotter would have caught in your past sessions",
		Long: `Run the checks and the guard's rules over the sessions that your agents have saved,
or over the files and folders that you name. It also lists the rules that you keep
repeating. No model is asked, and nothing is sent or stored.

The exit code is 1 if something was caught, and else 2 if a file could not be read.`,
		Example: `  spotter scan
  spotter scan --since 30d
  spotter scan --json ~/backup/sessions > scan.json`,
	}
	asJSON, since := jsonFlag(cmd), sinceFlag(cmd)
	all := cmd.Flags().BoolP("all", "a", false, "list everything, not only the latest of each kind")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		warnAll(cmd, env.Problems)
		options := scan.Options{Settings: env.Advisors, Lang: language()}
		options.Settings.Checks = true // The user asked for them.
		if options.Since, err = since(); err != nil {
			return err
		}
		var files []scan.File
		if len(paths) == 0 {
			files = scan.Saved(env.home, options.Since)
		} else if files, err = scan.Named(paths, options.Since); err != nil {
			return err
		}
		report, err := runScan(cmd, files, options)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			scanPrinter{stdout(cmd), env.home, *all}.report(report, options.Since, len(paths) > 0)
		}
		if err != nil {
			return err
		}
		return scanOutcome(report, len(paths) > 0 && options.Since.IsZero())
	}
	return cmd
}

// scanOutcome puts what was caught before what was not read, since it is certain.
func scanOutcome(report scan.Report, expectedSessions bool) error {
	switch {
	case slices.ContainsFunc(report.Findings, func(c scan.Catch) bool { return c.Severity != string(finding.Nit) }):
		return exitFound
	case len(report.Unread)+len(report.PartlyRead) > 0, report.Sessions == 0 && expectedSessions:
		return exitError
	}
	return nil
}

// runScan shows progress on a terminal, and Ctrl-C stops it.
func runScan(cmd *cobra.Command, files []scan.File, options scan.Options) (scan.Report, error) {
	debug.SetGCPercent(scanGCPercent)
	debug.SetMemoryLimit(scanMemoryBytes)
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var total int64
	for _, file := range files {
		total += file.Size
	}
	options.Done = new(atomic.Int64)
	defer keepLine(stderr(cmd), func() text.Phrase {
		return text.ScanProgress.With(100 * options.Done.Load() / max(total, 1))
	})()
	report, err := scan.Run(ctx, files, options)
	if err != nil {
		return report, text.ScanStopped
	}
	return report, nil
}

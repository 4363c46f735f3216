package cli

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"spotter/internal/evidence"
	"spotter/internal/secret"
	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/verify"
	"spotter/internal/verify/discover"
)

type verifyOptions struct {
	list, hook bool
	asJSON     *bool
	kinds      []string
	timeout    time.Duration
}

func verifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Run the project's checks",
		Long: `Run the tests, linters and builds that the project's CI, scripts and AGENTS.md
name, and print only what failed. The exit code is 0 if all passed, 1 if any
failed, and 2 if any could not be run.`,
		Example: `  spotter verify --list            # show them, and run nothing
  spotter verify
  spotter verify --kind lint,types
  spotter verify add 'make e2e'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.asJSON = jsonFlag(cmd)
	cmd.Flags().BoolVar(&o.list, "list", false, "show the checks, and run nothing")
	cmd.Flags().StringSliceVar(&o.kinds, "kind", nil, "only checks of these `kinds`: "+kindNames())
	cmd.Flags().DurationVar(&o.timeout, "timeout", verify.DefaultTimeout, "stop a check after this `time`")
	cmd.Flags().BoolVar(&o.hook, "hook", false, "for a git hook: pass if there are no checks, or if they passed on these very files")
	cmd.AddCommand(verifyAddCommand(), verifyRemoveCommand(), verifyResetCommand())
	return cmd
}

func currentProject() verify.Project { return verify.Open(store.FindHome(), store.Absolute(".")) }

func kindNames() string {
	var names []string
	for _, kind := range discover.Kinds() {
		names = append(names, string(kind))
	}
	return strings.Join(names, ", ")
}

func checkKinds(names ...string) error {
	for _, name := range names {
		if !slices.Contains(discover.Kinds(), discover.Kind(name)) {
			return text.VerifyBadKind.With(name, kindNames())
		}
	}
	return nil
}

func (o verifyOptions) run(cmd *cobra.Command) error {
	if err := checkKinds(o.kinds...); err != nil {
		return err
	} else if o.timeout <= 0 {
		return text.VerifyBadTimeout
	}
	project := currentProject()
	all, problems, err := project.Checks()
	if err != nil {
		return err
	}
	warnAll(cmd, problems)
	chosen := slices.DeleteFunc(slices.Clone(all), func(check verify.Check) bool {
		return len(o.kinds) > 0 && !slices.Contains(o.kinds, string(check.Kind))
	})
	switch {
	case o.list && *o.asJSON:
		return printJSON(cmd, map[string]any{"checks": append([]verify.Check{}, chosen...)})
	case len(all) == 0 && (o.list || o.hook):
		stdout(cmd).say(text.VerifyNone.With(project.Root))
		return nil
	case len(all) == 0:
		return text.VerifyNone.With(project.Root)
	case len(chosen) == 0:
		return text.VerifyNoneOfKind.With(strings.Join(o.kinds, ", "))
	case o.list:
		printChecks(stdout(cmd), all, chosen)
		return nil
	}
	return o.runChecks(cmd, project, chosen, len(chosen) == len(all))
}

func printChecks(out printer, all, chosen []verify.Check) {
	for _, check := range chosen {
		label := fmt.Sprintf("%2d  %-9s", slices.Index(all, check)+1, check.Kind)
		out.line("%s  %s  %s", label, commandOf(check), paint(dim, "("+check.Source+")"))
	}
}

func commandOf(check verify.Check) text.Phrase {
	command := secret.Mask(check.Command)
	if check.Folder == "." {
		return text.Phrase{EN: command, ZH: command}
	}
	return text.VerifyInFolder.With(command, check.Folder)
}

func (o verifyOptions) runChecks(cmd *cobra.Command, project verify.Project, checks []verify.Check, isAll bool) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	fingerprint := project.Fingerprint(ctx, checks)
	if o.hook && project.HasPassed(fingerprint) {
		return nil
	}
	progress := startCheckProgress(stderr(cmd), len(checks))
	runner := verify.Runner{Project: project, Timeout: o.timeout, Lang: language(), Started: progress.started, Ended: progress.ended}
	results := runner.Run(ctx, checks)
	progress.stop()
	state := verify.Overall(results)
	if state == evidence.Failed {
		project.NotePass("")
	} else if state == evidence.Passed && isAll {
		project.NotePass(fingerprint)
	}
	if !*o.asJSON {
		printResults(stdout(cmd), results)
	} else if err := printResultsJSON(cmd, results); err != nil {
		return err
	}
	if o.hook && state != evidence.Passed {
		stderr(cmd).say(text.GitHookHeld)
	}
	return map[evidence.State]error{evidence.Failed: exitFound, evidence.NotRun: exitError}[state]
}

func printResults(out printer, results []verify.Result) {
	for _, r := range results {
		switch r.State {
		case evidence.NotRun:
			out.line("%s (%s)", paint(yellow, text.VerifyNotRunLine.With(r.Kind, commandOf(r.Check))), r.Reason)
		case evidence.Failed:
			out.line("%s (%s)", paint(red, text.VerifyFailedLine.With(r.Kind, commandOf(r.Check))), r.Reason)
			if r.Output != "" {
				out.say(laidOut(text.Indent(r.Output, "  | ")))
			}
		}
	}
	colours := map[evidence.State]style{evidence.Passed: green, evidence.Failed: red, evidence.NotRun: yellow}
	out.say(paint(colours[verify.Overall(results)], verify.Summary(results)))
}

func printResultsJSON(cmd *cobra.Command, results []verify.Result) error {
	type row struct {
		verify.Check
		State   evidence.State `json:"state"`
		Seconds float64        `json:"seconds"`
		Reason  string         `json:"reason,omitempty"`
		Output  string         `json:"output,omitempty"`
	}
	var rows []row
	for _, r := range results {
		r.Command = secret.Mask(r.Command)
		rows = append(rows, row{r.Check, r.State, float64(r.Took.Milliseconds()) / 1000, r.Reason.EN, r.Output})
	}
	return printJSON(cmd, map[string]any{"checks": rows, "state": verify.Overall(results), "summary": verify.Summary(results).EN})
}

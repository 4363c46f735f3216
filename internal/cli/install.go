package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/host/hook/setup"
	"spotter/internal/host/registry"
	"spotter/internal/store"
	"spotter/internal/text"
)

// hostChoice words the hosts' names for a line of usage.
func hostChoice() string { return strings.Join(setupTargets(), "|") }

func setupTargets() []string { return append(registry.Names(), gitHook) }

func installCommand() *cobra.Command {
	cmd := setupCommand(&cobra.Command{
		Use:   "install [" + hostChoice() + "]",
		Short: "Set Spotter up in an agent",
		Long: `Add Spotter's hooks and MCP server to the agent's user config. All else in
those files stays as it is. The hooks run a copy of this binary in Spotter's own
folder, which follows its upgrades.

With no name, find the agents on this machine and ask about each.

With git-hook, have this repository's commits and pushes wait for "spotter verify".`,
		Example: "  spotter install\n  spotter install claude\n  spotter install codex --reviewer claude",
	}, hostsToInstall, install, installGitHook)
	reviewerFlag(cmd)
	return cmd
}

func uninstallCommand() *cobra.Command {
	return withPurge(setupCommand(&cobra.Command{
		Use:     "uninstall [" + hostChoice() + "]",
		Short:   "Remove Spotter from an agent",
		Example: "  spotter uninstall codex\n  spotter uninstall --all --purge",
	}, hostsToUninstall, uninstall, uninstallGitHook))
}

type setupStep func(*cobra.Command, registry.Host, store.Home) (setup.Result, text.Phrase, error)

// hostChooser picks the hosts of a command that names none.
type hostChooser func(cmd *cobra.Command, home store.Home, all bool) ([]registry.Host, error)

func setupCommand(cmd *cobra.Command, choose hostChooser, forHost, forGit setupStep) *cobra.Command {
	cmd.Args, cmd.ValidArgs = atMostOneHost, setupTargets()
	asJSON := jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, "every agent on this machine")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		home, step := store.FindHome(), forHost
		var hosts []registry.Host
		switch {
		case len(args) == 0:
			hosts, err = choose(cmd, home, *all)
		case *all:
			err = text.AllWithName
		case args[0] == gitHook:
			hosts, step = []registry.Host{nil}, forGit
		default:
			hosts = []registry.Host{registry.Named(args[0])}
		}
		var total setup.Result
		for _, h := range hosts { // One that fails does not keep Spotter from the others.
			result, outcome, failure := step(cmd, h, home)
			total.Changed, total.Left = append(total.Changed, result.Changed...), append(total.Left, result.Left...)
			if err = errors.Join(err, failure); failure != nil {
				printChanged(stderr(cmd), result)
			} else if !*asJSON {
				printChanged(stdout(cmd), result)
				printOutcome(stdout(cmd), outcome, result.Left)
			}
		}
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printSetupJSON(cmd, total)
		case cmd.Name() == "install" && len(hosts) > 0 && hosts[0] != nil:
			stdout(cmd).line("\n%s", text.InstallThenScan)
		}
		return nil
	}
	return cmd
}

func atMostOneHost(_ *cobra.Command, args []string) error {
	if len(args) > 1 || len(args) == 1 && registry.Named(args[0]) == nil && args[0] != gitHook {
		return text.NameAHost.With(strings.Join(registry.Names(), ", "))
	}
	return nil
}

func install(cmd *cobra.Command, agent registry.Host, home store.Home) (result setup.Result, outcome text.Phrase, err error) {
	copied, err := setup.KeepCopy(home)
	if err == nil {
		result, err = agent.Install(home, setup.CopyPath(home))
	}
	if copied && err == nil {
		result.Changed = append(result.Changed, setup.CopyPath(home))
	}
	if err == nil {
		var left []text.Phrase
		left, err = setUpReviewer(cmd, home, agent.Name(), agent.Title())
		result.Left = append(result.Left, left...)
	}
	if len(result.Changed) == 0 {
		return result, text.InstallNoChange.With(agent.Title()), err
	}
	return result, text.InstallDone.With(agent.Title()), err
}

func uninstall(_ *cobra.Command, agent registry.Host, home store.Home) (setup.Result, text.Phrase, error) {
	result, err := agent.Uninstall(home)
	if len(result.Changed) == 0 {
		return result, text.UninstallNothing.With(agent.Title()), err
	}
	return result, text.UninstallDone.With(agent.Title(), home.Spotter), err
}

func printChanged(out printer, result setup.Result) {
	for _, path := range result.Changed {
		out.say(text.FileUpdated.With(path))
	}
}

func printOutcome(out printer, outcome text.Phrase, left []text.Phrase) {
	out.say(outcome)
	if len(left) > 0 {
		out.line("\n%s", paint(bold, text.LeftToDo))
	}
	for _, task := range left {
		out.line("- %s", task)
	}
}

func printSetupJSON(cmd *cobra.Command, result setup.Result) error {
	report := map[string][]string{"changed": append([]string{}, result.Changed...), "left": {}}
	for _, task := range result.Left {
		report["left"] = append(report["left"], task.EN)
	}
	return printJSON(cmd, report)
}

package cli

import (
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
		Use:   "install " + hostChoice(),
		Short: "Set Spotter up in an agent",
		Long: `Add Spotter's hooks and MCP server to the agent's user config, in
$CLAUDE_CONFIG_DIR or $CODEX_HOME if that is set. All else in those files stays
as it is. The hooks run a copy of this binary in Spotter's own folder, which
follows its upgrades.

With git-hook, have this repository's commits and pushes wait for "spotter verify".`,
		Example: "  spotter install claude\n  spotter install codex --reviewer claude",
	}, install, installGitHook)
	reviewerFlag(cmd)
	return cmd
}

func uninstallCommand() *cobra.Command {
	return withPurge(setupCommand(&cobra.Command{
		Use:     "uninstall " + hostChoice(),
		Short:   "Remove Spotter from an agent",
		Example: "  spotter uninstall codex",
	}, uninstall, uninstallGitHook))
}

type setupStep func(*cobra.Command, registry.Host, store.Home) (setup.Result, text.Phrase, error)

func setupCommand(cmd *cobra.Command, forHost, forGit setupStep) *cobra.Command {
	cmd.Args, cmd.ValidArgs = oneHost, setupTargets()
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		step := forHost
		if args[0] == gitHook {
			step = forGit
		}
		result, outcome, err := step(cmd, registry.Named(args[0]), store.FindHome())
		switch {
		case err != nil:
			printChanged(stderr(cmd), result)
			return err
		case *asJSON:
			return printSetupJSON(cmd, result)
		}
		printChanged(stdout(cmd), result)
		printOutcome(stdout(cmd), outcome, result.Left)
		if cmd.Name() == "install" && args[0] != gitHook {
			stdout(cmd).line("\n%s", text.InstallThenScan)
		}
		return nil
	}
	return cmd
}

func oneHost(_ *cobra.Command, args []string) error {
	if len(args) != 1 || registry.Named(args[0]) == nil && args[0] != gitHook {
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

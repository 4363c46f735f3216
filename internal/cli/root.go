// Package cli owns the spotter command: one file for each subcommand, and the
// output conventions that they share.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/text"
)

// version is set at build time, with -ldflags "-X spotter/internal/cli.version=…".
var version = "dev"

// exitCode ends a command that has already said all that there is to say. Any
// other error is printed, and the code is exitError.
type exitCode int

const (
	exitFound exitCode = 1 // the command worked, and found something wrong
	exitError exitCode = 2 // the command could not do its work
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Main runs the command that the process's arguments name, and returns its exit code.
func Main() int {
	if answerPlainHook(os.Args[1:]) {
		return 0
	}
	root, understood := rootCommand(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], cobra.ShellCompRequestCmd) {
		addCompletions(root)
	}
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if !understood {
		cause := text.Of(err)
		err = text.SeeHelp.With(text.Phrase{EN: text.Line(cause.EN, 300), ZH: text.Line(cause.ZH, 300)}, cmd.CommandPath())
	}
	stderr(cmd).line("spotter: %s", err)
	return int(exitError)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "spotter",
		Short: "Spotter clarifies a coding agent's task, then watches and corrects its work.",
		Example: `  spotter install claude --reviewer claude  # watch Claude Code, and review through its login
  spotter scan                              # what it would have caught in past sessions
  spotter review                            # review this branch and its uncommitted changes
  spotter doctor                            # when something does not work`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Review",
		scanCommand(),
		reviewCommand(),
		verifyCommand(),
		sessionsCommand(),
		statusCommand(),
		findingsCommand(),
		briefCommand(),
		reportCommand(),
		statsCommand(),
		evalCommand(),
	)
	addGroup(root, "Set up",
		installCommand(),
		uninstallCommand(),
		configCommand(),
		prefsCommand(),
		rememberCommand(),
		doctorCommand(),
	)
	addGroup(root, "Explain",
		rosterCommand(),
		judgeCommand(),
		gateCommand(),
	)
	addGroup(root, "Run by hosts",
		hookCommand(),
		mcpCommand(),
		serveCommand(),
	)
	root.AddCommand(versionCommand())
	return root
}

// addGroup adds commands under one heading of the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}

// Package cli owns the spotter command: one file for each subcommand, and the
// output conventions that they share.
package cli

import (
	"errors"
	"fmt"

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
	cmd, err := rootCommand().ExecuteC()
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "spotter:", text.Plain(text.Of(err).In(language())))
	return int(exitError)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "spotter",
		Short:         "Clarify a coding agent's task, then watch and correct its work",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return text.SeeHelp.With(err, cmd.CommandPath())
	})
	root.AddCommand(
		prefsCommand(),
		gateCommand(),
		reviewCommand(),
		statusCommand(),
		findingsCommand(),
		evalCommand(),
		configCommand(),
		rosterCommand(),
		doctorCommand(),
		installCommand(),
		uninstallCommand(),
		hookCommand(),
		mcpCommand(),
		serveCommand(),
		versionCommand(),
	)
	return root
}

package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"spotter/internal/host/dsh"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "serve",
		Short:  "Serve the dsh plugin on standard input and output",
		Hidden: true, // Only the plugin runs it.
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Ctrl-C in dsh's terminal reaches us too, but dsh has last words and then ends our input.
			signal.Ignore(os.Interrupt)
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM)
			defer stop()
			return dsh.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), version)
		},
	}
}

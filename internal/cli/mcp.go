package cli

import (
	"github.com/spf13/cobra"

	"spotter/internal/host/mcp"
	"spotter/internal/host/registry"
	"spotter/internal/store"
)

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the question and confirmation tools over MCP",
		Long: `Serve grill_start, grill_confirm and grill_research on standard input and output.
The agent runs this command; "spotter install" sets that up.
The tools need Spotter's hooks, which tell them the session of each call.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, host := range registry.All() { // Nothing tells which of them has started the server.
				host.ServerEnvironment(store.Absolute(".")).Undo()
			}
			return mcp.Serve(cmd.Context(), store.FindHome(), version)
		},
	}
}

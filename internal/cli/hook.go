package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"spotter/internal/host/hook"
	"spotter/internal/host/registry"
	"spotter/internal/store"
)

// exitWake is the code with which a background hook wakes an agent.
const exitWake exitCode = 2

func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook " + hostChoice(),
		Short: "Answer one hook of an agent",
		Long: `Read one hook payload on standard input, and print the reply.
The agent runs this command; "spotter install" sets that up.

Whatever the payload, the exit code is 0, so that a fault never stops the agent.`,
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		ValidArgs: registry.Names(),
	}
	job := cmd.Flags().String(hook.WorkFlag, "", "run the due reviews of this session")
	wake := cmd.Flags().Bool(hook.WakeFlag, false, "wait for a note that should wake the agent")
	cmd.Flag(hook.WorkFlag).Hidden, cmd.Flag(hook.WakeFlag).Hidden = true, true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// A fatal error would exit with 2, by which a hook blocks a call or wakes the agent.
		debug.SetTraceback("crash")
		ctx, host := cmd.Context(), registry.Named(args[0])
		switch {
		case *job != "":
			return hook.Work(ctx, store.FindHome(), *job)
		case !*wake:
			// If the reply cannot be written, the host has gone and nobody is left to tell.
			_ = hook.Serve(ctx, host, language(), cmd.InOrStdin(), cmd.OutOrStdout())
		default:
			if note := hook.AwaitNote(ctx, host, cmd.InOrStdin()); note != "" {
				fmt.Fprint(cmd.ErrOrStderr(), note)
				return exitWake
			}
		}
		return nil
	}
	return cmd
}

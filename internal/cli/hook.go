package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"spotter/internal/host/hook"
	"spotter/internal/host/registry"
	"spotter/internal/store"
)

// exitWake is the code with which a background hook wakes an agent.
const exitWake exitCode = 2

// crashOnFatalError avoids exit code 2, by which a hook blocks a call or wakes the agent.
func crashOnFatalError() { debug.SetTraceback("crash") }

// answerPlainHook runs "hook HOST", if those are the arguments. The agent waits
// for it several times a tool call, so it does without the tree of commands.
func answerPlainHook(args []string) bool {
	if len(args) != 2 || args[0] != "hook" || !slices.Contains(registry.Names(), args[1]) {
		return false
	}
	crashOnFatalError()
	reserveStack(0)
	answerHook(context.Background(), registry.Named(args[1]), os.Stdin, os.Stdout)
	return true
}

func answerHook(ctx context.Context, host hook.Host, in io.Reader, out io.Writer) {
	// If the reply cannot be written, the host has gone and nobody is left to tell.
	_ = hook.Serve(ctx, host, language(), in, out)
}

// reserveStack grows the stack once, while it is shallow. Growing it deep inside a
// hook reads the tables of each function on it, whose pages a new process lacks.
//
//go:noinline
func reserveStack(i int) byte {
	if i == 0 { // The frame is reserved on entry, and this leaves it untouched.
		return 0
	}
	var frame [100 << 10]byte
	return frame[i]
}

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
		crashOnFatalError()
		ctx, host := cmd.Context(), registry.Named(args[0])
		switch {
		case *job != "":
			return hook.Work(ctx, store.FindHome(), *job)
		case !*wake:
			answerHook(ctx, host, cmd.InOrStdin(), cmd.OutOrStdout())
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

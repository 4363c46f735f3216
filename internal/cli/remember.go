package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/memory"
	"spotter/internal/model/direct"
	"spotter/internal/session"
	"spotter/internal/text"
)

func rememberCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remember RULE",
		Short: "Save a rule for this repository, and enforce the command or path that it forbids",
		Long: "Save a rule as a preference of this repository. If it forbids a command or a path outright, Spotter asks you\n" +
			"before the agent runs or changes that. With --command or --path you name it yourself, and \"\" names none.",
		Example: `  spotter remember never push without asking
  spotter remember --everywhere "Use pnpm, not npm"
  spotter remember "Leave migrations to me" --path "db/migrations/**"`,
		Args: cobra.MinimumNArgs(1),
	}
	everywhere := cmd.Flags().Bool("everywhere", false, "save it for all repositories")
	ruleFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		words := strings.TrimSpace(strings.Join(args, " "))
		if words == "" {
			return text.RememberNothing
		}
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		given := mutationOf(memory.Add, nil, cmd.Flags())
		request := engine.RuleRequest{Words: words, Everywhere: *everywhere, Command: given.Command, Path: given.Path}
		done, err := env.engine(direct.New).Session(session.Info{Workspace: env.workspace}).Remember(request)
		if err == nil {
			stdout(cmd).say(done)
		}
		return err
	}
	return cmd
}

package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/store"
	"spotter/internal/text"
	"spotter/internal/verify/discover"
)

func verifyAddCommand() *cobra.Command {
	var kind, folder string
	cmd := &cobra.Command{
		Use:     "add COMMAND",
		Short:   "Add a check, or give one another kind",
		Example: "  spotter verify add 'make e2e' --kind test\n  spotter verify add 'npm run lint' --folder web",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkKinds(strings.Fields(kind)...); err != nil {
				return err
			}
			added, sendsOut, err := currentProject().Add(strings.Join(args, " "), store.Absolute(folder), discover.Kind(kind))
			if err != nil {
				return err
			}
			if sendsOut {
				stderr(cmd).warn(text.VerifySendsOut.With(commandOf(added)))
			}
			stdout(cmd).say(text.VerifyAdded.With(commandOf(added), added.Kind))
			return nil
		},
	}
	cmd.Flags().StringVar(&kind, "kind", "", "its `kind`, if the command does not show it: "+kindNames())
	cmd.Flags().StringVar(&folder, "folder", ".", "the `folder` to run it in")
	return cmd
}

func verifyRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove NUMBER|COMMAND",
		Short:   "Take a check off the list",
		Example: "  spotter verify remove 2\n  spotter verify remove 'npm run build'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			removed, err := currentProject().Remove(strings.Join(args, " "))
			if err != nil {
				return err
			}
			for _, check := range removed {
				stdout(cmd).say(text.VerifyRemoved.With(commandOf(check)))
			}
			return nil
		},
	}
}

func verifyResetCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "reset",
		Short:   "Undo every add and remove",
		Example: "  spotter verify reset",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := currentProject().Reset(); err != nil {
				return err
			}
			stdout(cmd).say(text.VerifyReset)
			return nil
		},
	}
}

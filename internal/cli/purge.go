package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/registry"
	"spotter/internal/store"
	"spotter/internal/text"
)

// withPurge gives the uninstall command its --purge flag, with which it needs no host.
func withPurge(cmd *cobra.Command) *cobra.Command {
	wanted := cmd.Flags().Bool("purge", false, "delete stored sessions, copies of files, findings and dismissals (needs no agent)")
	uninstall := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		onlyPurge := *wanted && len(args) == 0 && !cmd.Flag("all").Changed
		if !onlyPurge {
			if err := uninstall(cmd, args); err != nil || !*wanted {
				return err
			}
		}
		home := store.FindHome()
		sessions, err := purge(home)
		asJSON, _ := cmd.Flags().GetBool("json") // The flag is declared.
		switch {
		case err != nil:
			return err
		case !asJSON:
			stdout(cmd).say(text.Purged.With(home.Spotter, sessions))
		case onlyPurge:
			return printJSON(cmd, map[string]int{"purged": sessions})
		}
		return nil
	}
	return cmd
}

// purge deletes what Spotter keeps of sessions and projects, and its program
// once no host runs it. Its home may be a host's too, so all else there stays.
func purge(home store.Home) (sessions int, err error) {
	sessions, err = engine.New(engine.Config{Home: home}).Purge()
	projects := filepath.Dir(home.Project(home.User))
	entries, _ := os.ReadDir(projects) // Without the folder there is nothing to delete.
	for _, entry := range entries {
		if folder := filepath.Join(projects, entry.Name()); entry.IsDir() && isProjectFolder(folder) {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}
	if len(registry.Installed(home)) == 0 {
		err = errors.Join(err, setup.RemoveCopy(home))
	}
	return sessions, err
}

func isProjectFolder(folder string) bool {
	holds := func(name string) bool { return store.Exists(filepath.Join(folder, name)) }
	own := []string{"calls", "ledger.json", "dismissals.json", "dismissed.json", "checks.json", "checks-found.json", "checks-passed.json"}
	return store.IsKey(filepath.Base(folder)) && slices.ContainsFunc(own, holds)
}

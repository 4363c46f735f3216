package cli

import (
	"github.com/spf13/cobra"

	"spotter/internal/host/hook/setup"
	"spotter/internal/host/registry"
	"spotter/internal/store"
	"spotter/internal/text"
)

// gitHook is what install and uninstall take in the place of a host.
const gitHook = "git-hook"

func installGitHook(cmd *cobra.Command, _ registry.Host, home store.Home) (result setup.Result, outcome text.Phrase, err error) {
	project := currentProject()
	hooks, err := project.GitHooks(cmd.Context())
	if err == nil {
		_, err = setup.KeepCopy(home) // A graphical git client has another PATH.
	}
	if err == nil {
		result.Changed, err = hooks.Install(setup.CopyPath(home))
	}
	if hooks.Shared {
		result.Left = append(result.Left, text.GitHookShared.With(hooks.Folder))
	}
	if checks, _, _ := project.Checks(); len(checks) == 0 { // `spotter verify` explains a list that cannot be read.
		result.Left = append(result.Left, text.VerifyNone.With(project.Root))
	}
	if len(result.Changed) == 0 {
		return result, text.GitHookUnchanged, err
	}
	return result, text.GitHookInstalled, err
}

func uninstallGitHook(cmd *cobra.Command, _ registry.Host, _ store.Home) (result setup.Result, outcome text.Phrase, err error) {
	hooks, err := currentProject().GitHooks(cmd.Context())
	if err == nil {
		result.Changed, err = hooks.Uninstall()
	}
	if len(result.Changed) == 0 {
		return result, text.GitHookAbsent, err
	}
	return result, text.GitHookRemoved, err
}

package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/finding"
	"spotter/internal/gitcmd"
	"spotter/internal/host/dsh"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// A completion that meets an error offers nothing: the command itself will name the cause.

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(name, complete) // It fails only for a flag that does not exist.
}

// addCompletions teaches a command and all below it the values that depend on this machine.
func addCompletions(cmd *cobra.Command) {
	for name, complete := range map[string]cobra.CompletionFunc{
		"session": completeSessions, "provider": completeProviders, "reviewer": completeProviders, "profile": completeProfiles, "diff": completeRefs,
	} {
		if cmd.LocalFlags().Lookup(name) != nil {
			completeFlag(cmd, name, complete)
		}
	}
	switch cmd.CommandPath() {
	case "spotter review":
		cmd.ValidArgsFunction = completeReviewed
	case "spotter findings dismiss":
		cmd.ValidArgsFunction = completeFindings(finding.Finding.Unsettled)
	case "spotter findings reopen":
		cmd.ValidArgsFunction = completeFindings(func(f finding.Finding) bool { return f.State == finding.Dismissed })
	case "spotter findings sent":
		cmd.ValidArgsFunction = completeFindings(func(f finding.Finding) bool { return !f.FromCheck() })
	}
	for _, below := range cmd.Commands() {
		addCompletions(below)
	}
}

// offer keeps the words that go on from what is typed. It leaves out those that
// a shell could take for more than a word, since a repository chooses its branches' names.
func offer(words []cobra.Completion, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(words, func(entry string) bool {
		word, _, _ := strings.Cut(entry, "\t")
		return !strings.HasPrefix(word, typed) || strings.ContainsAny(word, "$`'\"\\;&|<>(){}!") || text.Line(word, len(word)) != word
	}), cobra.ShellCompDirectiveNoFileComp
}

func described(word, description string) cobra.Completion {
	// Bash's completion script expands what it is given.
	return cobra.CompletionWithDesc(word, strings.NewReplacer("$", "", "`", "").Replace(text.Line(description, 70)))
}

func completeSessions(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	env, _ := loadEnvironment(cmd)
	infos, _ := env.engine(direct.New).Sessions("")
	var words []cobra.Completion
	for _, info := range infos {
		words = append(words, described(info.ID, info.Host+" "+underHome(env.home, info.Workspace)))
	}
	words, directive := offer(words, typed)
	return words, directive | cobra.ShellCompDirectiveKeepOrder
}

func completeFindings(fits func(finding.Finding) bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, given []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		_, status, _ := openFindings(cmd)
		var words []cobra.Completion
		for _, f := range status.Findings {
			if fits(f) && !slices.Contains(given, f.ID) {
				words = append(words, described(f.ID, f.Summary(70)))
			}
		}
		return offer(words, typed)
	}
}

func completeProviders(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	env, _ := loadEnvironment(cmd)
	names := slices.AppendSeq([]string{"claude", "codex", "deepseek", "openai", "anthropic"}, maps.Keys(env.Direct.Providers))
	if cmd.Name() == "install" {
		names = append(names, settings.NoReviewer)
	} else if cmd.Name() == "set" && env.hasDsh() {
		names = append(names, settings.DshProviders(env.home)...)
	}
	slices.Sort(names)
	return offer(slices.Compact(names), typed)
}

func completeProfiles(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return offer(dsh.Profiles(store.FindHome()), typed)
}

// completeRefs also completes the second half of A..B and A...B.
func completeRefs(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	start := ""
	if dots := strings.LastIndex(typed, ".."); dots >= 0 {
		start = typed[:dots+len("..")]
	}
	refs, _ := gitcmd.Output(cmd.Context(), ".", "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags")
	var words []cobra.Completion
	for ref := range strings.FieldsSeq("HEAD " + refs) {
		words = append(words, start+ref)
	}
	return offer(words, typed)
}

// completeReviewed offers a ref after --diff, and else files.
func completeReviewed(cmd *cobra.Command, given []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if !cmd.Flags().Changed("diff") || len(given) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	refs, _ := completeRefs(cmd, given, typed)
	return refs, cobra.ShellCompDirectiveDefault
}

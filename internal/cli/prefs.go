package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spotter/internal/memory"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// prefs holds the flags that all of the command's verbs share.
type prefs struct{ project, asJSON bool }

func prefsCommand() *cobra.Command {
	p := new(prefs)
	cmd := &cobra.Command{
		Use:   "prefs",
		Short: "List and change the preferences that reach the agent on every task",
		Long: "List and change the preferences that reach the agent and its reviewers on every task.\n" +
			"They are global, or with --project those of this repository. Any unique start of an id will do.",
		Example: `  spotter prefs
  spotter prefs add "Never edit generated files" --tag build
  spotter prefs --project add "Use pnpm, not npm" --command "npm install"
  spotter prefs add "Leave migrations to me" --path "db/migrations/**"
  spotter prefs disable 0b9f`,
		Args: cobra.NoArgs,
		RunE: p.list,
	}
	cmd.PersistentFlags().BoolVarP(&p.project, "project", "p", false, "use this project's memory, not the global one")
	cmd.PersistentFlags().BoolVar(&p.asJSON, "json", false, "print JSON")
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List preferences, newest first", Args: cobra.NoArgs, RunE: p.list},
		p.addCommand(),
		p.editCommand(),
		p.eachCommand("enable", "Use preferences again", memory.Mutation{Action: memory.Toggle, Enabled: new(true)}, text.PrefsEnabled),
		p.eachCommand("disable", "Keep preferences, but do not use them", memory.Mutation{Action: memory.Toggle, Enabled: new(false)}, text.PrefsDisabled),
		p.eachCommand("delete", "Delete preferences, or entries of the project's context and history", memory.Mutation{Action: memory.Delete}, text.PrefsDeleted),
	)
	return cmd
}

func (p *prefs) open() (memory.Store, memory.Layer, error) {
	home := store.FindHome()
	if !p.project {
		return memory.Open(home, "", ""), memory.Global, nil
	}
	resolved := settings.Load(home, settings.Rows{})
	if resolved.ClarifyErr != nil {
		return memory.Store{}, "", resolved.ClarifyErr // It would say which file is the project's.
	}
	folder, err := os.Getwd()
	return memory.Open(home, folder, resolved.Clarify.MemoryScope), memory.Project, err
}

func (p *prefs) list(cmd *cobra.Command, _ []string) error {
	kept, layer, err := p.open()
	if err != nil {
		return err
	}
	listing, err := kept.List(layer)
	if err != nil {
		return err
	}
	for _, problem := range listing.Problems {
		stderr(cmd).warn(problem)
	}
	if p.asJSON {
		return printJSON(cmd, listing)
	}
	printPrefs(stdout(cmd), listing)
	return nil
}

// fieldFlags gives a command a flag for each field of a preference but its text.
func fieldFlags(flags *pflag.FlagSet) {
	flags.StringArrayP("tag", "t", nil, "a tag; may be repeated")
	ruleFlags(flags)
}

func ruleFlags(flags *pflag.FlagSet) {
	flags.String("command", "", "ask you before the agent runs a command that starts with `PREFIX`")
	flags.String("path", "", "ask you before the agent changes a path that matches `GLOB`")
}

// mutationOf returns the fields that the command line gives, and no others.
func mutationOf(action memory.Action, words []string, flags *pflag.FlagSet) memory.Mutation {
	m := memory.Mutation{Action: action}
	if len(words) > 0 {
		m.Text = new(strings.Join(words, " "))
	}
	if tags := flags.Lookup("tag"); tags != nil && tags.Changed {
		m.Tags = tags.Value.(pflag.SliceValue).GetSlice()
	}
	if command := flags.Lookup("command"); command.Changed {
		m.Command = new(command.Value.String())
	}
	if path := flags.Lookup("path"); path.Changed {
		m.Path = new(path.Value.String())
	}
	return m
}

func (p *prefs) addCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "add TEXT [--command PREFIX] [--path GLOB]", Short: "Add a preference", Args: cobra.MinimumNArgs(1)}
	fieldFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range []string{"command", "path"} {
			if flag := cmd.Flags().Lookup(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
				return text.PrefsEmptyRule.With(name) // It would look like a rule and hold nothing.
			}
		}
		return p.change(cmd, text.PrefsAdded, func(memory.Listing) ([]memory.Mutation, error) {
			return []memory.Mutation{mutationOf(memory.Add, args, cmd.Flags())}, nil
		})
	}
	return cmd
}

func (p *prefs) editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit ID [TEXT]",
		Short: "Change a preference, or an entry of the project's context",
		Long:  `Change a preference, or an entry of the project's context. What you leave out stays, and "" removes a flag's value.`,
		Args:  cobra.MinimumNArgs(1),
	}
	fieldFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m := mutationOf(memory.Update, args[1:], cmd.Flags())
		flagged := m.Tags != nil || m.Command != nil || m.Path != nil
		if m.Text == nil && !flagged {
			return text.PrefsNothingToEdit
		}
		return p.change(cmd, text.PrefsEdited, func(listing memory.Listing) ([]memory.Mutation, error) {
			mutations, err := mutationsFor(listing, args[:1], m)
			if err == nil && flagged && mutations[0].Action == memory.UpdateContext {
				return nil, text.PrefsOnlyText
			}
			return mutations, err
		})
	}
	return cmd
}

// eachCommand applies one mutation to each entry that the arguments name.
func (p *prefs) eachCommand(verb, short string, m memory.Mutation, done text.Phrase) *cobra.Command {
	return &cobra.Command{
		Use: verb + " ID...", Short: short, Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, prefixes []string) error {
			return p.change(cmd, done, func(listing memory.Listing) ([]memory.Mutation, error) {
				return mutationsFor(listing, prefixes, m)
			})
		},
	}
}

// actionsOn maps the id of each entry to which an action on preferences can apply to the action for its kind.
func actionsOn(listing memory.Listing, action memory.Action) map[string]memory.Action {
	actions := map[string]memory.Action{}
	for _, pref := range listing.Preferences {
		actions[pref.ID] = action
	}
	switch action {
	case memory.Update:
		for _, fact := range listing.Context {
			actions[fact.ID] = memory.UpdateContext
		}
	case memory.Delete:
		for _, fact := range listing.Context {
			actions[fact.ID] = memory.DeleteContext
		}
		for _, brief := range listing.History {
			actions[brief.ID] = memory.DeleteHistory
		}
	}
	return actions
}

func mutationsFor(listing memory.Listing, prefixes []string, template memory.Mutation) ([]memory.Mutation, error) {
	actions := actionsOn(listing, template.Action)
	var mutations []memory.Mutation
	for _, prefix := range prefixes {
		id, err := findID(actions, prefix)
		if err != nil {
			return nil, err
		}
		m := template
		m.ID, m.Action = id, actions[id]
		if !slices.ContainsFunc(mutations, func(earlier memory.Mutation) bool { return earlier.ID == id }) {
			mutations = append(mutations, m)
		}
	}
	return mutations, nil
}

// unknownID is the start of an id that no entry has.
type unknownID string

func (id unknownID) Error() string { return id.Unwrap().Error() }
func (id unknownID) Unwrap() error { return text.MemoryUnknownID.With(string(id)) }

// locate says where an unknown id is, if the other layer has it.
func (p *prefs) locate(id unknownID) error {
	kept, layer, err := (&prefs{project: !p.project}).open()
	if err != nil {
		return id
	}
	listing, _ := kept.List(layer) // It is read only for the hint.
	if _, err := mutationsFor(listing, []string{string(id)}, memory.Mutation{Action: memory.Delete}); err != nil {
		return id
	} else if p.project {
		return text.PrefsInGlobal.With(string(id))
	}
	return text.PrefsInProject.With(string(id))
}

func findID(entries map[string]memory.Action, prefix string) (string, error) {
	var matches []string
	for id := range entries {
		if id == prefix {
			return id, nil
		} else if prefix != "" && strings.HasPrefix(id, prefix) {
			matches = append(matches, id)
		}
	}
	switch len(matches) {
	case 0:
		return "", unknownID(prefix)
	case 1:
		return matches[0], nil
	}
	return "", text.PrefsAmbiguous.With(prefix, len(matches))
}

// change saves the mutations that plan makes from the current listing. They
// name entries by id, so a change to other entries in between is no conflict.
func (p *prefs) change(cmd *cobra.Command, done text.Phrase, plan func(memory.Listing) ([]memory.Mutation, error)) error {
	kept, layer, err := p.open()
	if err != nil {
		return err
	}
	listing, err := kept.List(layer)
	if err != nil {
		return err
	}
	mutations, err := plan(listing)
	if id, ok := errors.AsType[unknownID](err); ok {
		return p.locate(id)
	} else if err != nil {
		return err
	}
	outcome, err := kept.Apply(layer, memory.AnyRevision, mutations...)
	if p.asJSON && err == nil {
		return printJSON(cmd, outcome)
	}
	for _, id := range outcome.Done {
		stdout(cmd).say(done.With(shortPrefID(id)))
	}
	return err
}

package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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
			"They are global, or with --project those of the current folder. Any unique start of an id will do.",
		Example: `  spotter prefs
  spotter prefs add "Never edit generated files" --tag build
  spotter prefs --project add "Use pnpm"
  spotter prefs disable 0b9f`,
		Args: cobra.NoArgs,
		RunE: p.list,
	}
	cmd.PersistentFlags().BoolVarP(&p.project, "project", "p", false, "use this folder's memory, not the global one")
	cmd.PersistentFlags().BoolVar(&p.asJSON, "json", false, "print JSON")
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List preferences, newest first", Args: cobra.NoArgs, RunE: p.list},
		p.addCommand(),
		p.editCommand(),
		p.eachCommand("enable", "Use preferences again", memory.Mutation{Action: memory.Toggle, Enabled: new(true)}, text.PrefsEnabled),
		p.eachCommand("disable", "Keep preferences, but do not use them", memory.Mutation{Action: memory.Toggle, Enabled: new(false)}, text.PrefsDisabled),
		p.eachCommand("delete", "Delete preferences, or entries of the project's context", memory.Mutation{Action: memory.Delete}, text.PrefsDeleted),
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

func printPrefs(out printer, listing memory.Listing) {
	if len(listing.Preferences) == 0 {
		out.say(text.PrefsNone.With(listing.Path))
	}
	for _, pref := range listing.Preferences {
		state := paint(green, text.PrefsOn)
		if !pref.Enabled {
			state = paint(dim, text.PrefsOff)
		}
		about := strings.Join(append([]string{prefSource(pref).In(out.lang)}, pref.Tags...), ", ")
		out.line("%s  %s  %s  %s", shortPrefID(pref.ID), state, flattened(pref.Text), paint(dim, "("+flattened(about)+")"))
	}
	if len(listing.Context) > 0 {
		out.line("\n%s", paint(bold, text.PrefsContext))
	}
	for _, fact := range listing.Context {
		out.line("%s  %s", shortPrefID(fact.ID), flattened(fact.Text))
	}
}

func prefSource(pref memory.Preference) text.Phrase {
	for _, known := range []text.Phrase{text.PrefsFromUser, text.PrefsLearned, text.PrefsLegacy} {
		if pref.Source == known.EN {
			return known
		}
	}
	return text.Phrase{EN: pref.Source, ZH: pref.Source}
}

func flattened(s string) string { return text.Line(s, len(s)) }

// shortPrefID is long enough to tell many thousands of random ids apart.
func shortPrefID(id string) string {
	if kind, rest, _ := strings.Cut(id, "-"); kind == "legacy" || kind == "context" {
		return kind + "-" + flattened(text.Head(rest, 8))
	}
	if len(id) == len("0b9f6c1e-5d2a-4c77-9a10-3e8f2b6d4a55") {
		id = text.Head(id, 8)
	}
	return flattened(id)
}

func (p *prefs) addCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "add TEXT", Short: "Add a preference", Args: cobra.MinimumNArgs(1)}
	tags := cmd.Flags().StringArrayP("tag", "t", nil, "a tag; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return p.change(cmd, text.PrefsAdded, func(listing memory.Listing) ([]memory.Mutation, error) {
			wish := strings.TrimSpace(strings.Join(args, " "))
			if i := slices.IndexFunc(listing.Preferences, func(pref memory.Preference) bool { return pref.Text == wish }); i >= 0 {
				return nil, text.PrefsDuplicate.With(shortPrefID(listing.Preferences[i].ID))
			}
			return []memory.Mutation{{Action: memory.Add, Text: wish, Tags: *tags}}, nil
		})
	}
	return cmd
}

func (p *prefs) editCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "edit ID [TEXT]", Short: "Replace a preference's text or tags", Args: cobra.MinimumNArgs(1)}
	tags := cmd.Flags().StringArrayP("tag", "t", nil, `a tag; may be repeated, and "" removes all`)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && *tags == nil {
			return text.PrefsNothingToEdit
		}
		return p.change(cmd, text.PrefsEdited, func(listing memory.Listing) ([]memory.Mutation, error) {
			pref, err := findPref(listing.Preferences, args[0])
			if len(args) > 1 {
				pref.Text = strings.Join(args[1:], " ")
			}
			return []memory.Mutation{{Action: memory.Update, ID: pref.ID, Text: pref.Text, Tags: *tags}}, err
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

func mutationsFor(listing memory.Listing, prefixes []string, template memory.Mutation) ([]memory.Mutation, error) {
	entries := listing.Preferences
	if template.Action == memory.Delete {
		for _, fact := range listing.Context {
			entries = append(entries, memory.Preference{ID: fact.ID})
		}
	}
	var mutations []memory.Mutation
	for _, prefix := range prefixes {
		entry, err := findPref(entries, prefix)
		if err != nil {
			return nil, err
		}
		m := template
		if m.ID = entry.ID; slices.ContainsFunc(listing.Context, func(f memory.Fact) bool { return f.ID == m.ID }) {
			m.Action = memory.DeleteContext
		}
		if !slices.ContainsFunc(mutations, func(earlier memory.Mutation) bool { return earlier.ID == m.ID }) {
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

func findPref(entries []memory.Preference, prefix string) (memory.Preference, error) {
	var matches []memory.Preference
	for _, entry := range entries {
		if entry.ID == prefix {
			return entry, nil
		} else if prefix != "" && strings.HasPrefix(entry.ID, prefix) {
			matches = append(matches, entry)
		}
	}
	switch len(matches) {
	case 0:
		return memory.Preference{}, unknownID(prefix)
	case 1:
		return matches[0], nil
	}
	return memory.Preference{}, text.PrefsAmbiguous.With(prefix, len(matches))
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

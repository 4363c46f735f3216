package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/secret"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// config holds the flags that all of the command's verbs share.
type config struct{ asJSON bool }

// shownSetting is a setting's value, and the layer that gave it.
type shownSetting struct {
	Key    string          `json:"key"`
	Value  any             `json:"value"`
	Origin settings.Origin `json:"origin"`
	File   string          `json:"file"` // in which it is saved
}

func configCommand() *cobra.Command {
	c := new(config)
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show and change settings",
		Long: "Show every setting and where its value comes from, or change one. A change applies at once.\n" +
			"A key needs its section (advisors, clarify or direct) only where two sections have it.\n" +
			"baseURL and apiKeyEnv are saved for the provider that is chosen now, and stay with it.",
		Example: `  spotter config
  spotter config set provider deepseek
  spotter config set advisors.enabled false
  spotter config set bypassKeywords "just do it" skip
  spotter config unset gateMode`,
		Args: cobra.NoArgs,
		RunE: c.list,
	}
	cmd.PersistentFlags().BoolVar(&c.asJSON, "json", false, "print JSON")
	profileFlag(cmd)
	set := &cobra.Command{Use: "set KEY VALUE...", Short: "Save a value; a list takes several", Args: cobra.MinimumNArgs(2), RunE: c.change, ValidArgsFunction: completeSetting}
	set.SetFlagErrorFunc(c.dashedValue)
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"show"}, Short: "Show every setting", Args: cobra.NoArgs, RunE: c.list},
		&cobra.Command{Use: "get KEY", Short: "Print one value", Args: cobra.ExactArgs(1), RunE: c.get, ValidArgsFunction: completeSetting},
		set,
		&cobra.Command{Use: "unset KEY", Short: "Remove a saved value", Args: cobra.ExactArgs(1), RunE: c.change, ValidArgsFunction: completeSetting},
	)
	return cmd
}

func (env environment) show(s settings.Setting) shownSetting {
	if s.PerProvider() {
		return env.showEndpoint(s)
	}
	view := env.View(s.Section)
	return shownSetting{s.Key(), view.Values[s.Name], view.Origins[s.Name], settings.Path(env.home, s.Section)}
}

func (c *config) list(cmd *cobra.Command, _ []string) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
	env.noteUnreadProfiles()
	var all []shownSetting
	for _, group := range settings.Declarations() {
		for _, s := range group.Settings {
			all = append(all, env.show(s))
		}
	}
	if c.asJSON {
		return printJSON(cmd, map[string]any{"settings": all, "warnings": inLanguage(env.Problems)})
	}
	out := stdout(cmd)
	for i, s := range all {
		if i == 0 || s.File != all[i-1].File {
			out.say(paint(dim, "# "+s.File))
		}
		s.print(out, 30)
	}
	warnAll(cmd, env.Problems)
	return nil
}

func (s shownSetting) print(out printer, keyWidth int) {
	key, short := fmt.Sprintf("%-*s", keyWidth, s.Key), text.Line(secret.Mask(text.JSON(s.Value, "", "")), 120)
	switch s.Origin {
	case settings.FromDefault:
		out.line("%s = %s  %s", key, short, paint(dim, text.OriginDefault))
	case settings.FromRow:
		out.line("%s = %s  %s", key, paint(bold, short), paint(yellow, text.OriginRow))
	case settings.FromFile:
		out.line("%s = %s  %s", key, paint(bold, short), paint(green, text.OriginFile))
	}
}

func (c *config) get(cmd *cobra.Command, args []string) error {
	s, findErr := settings.Find(args[0])
	env, err := loadEnvironment(cmd)
	if err := cmp.Or(findErr, err); err != nil {
		return err
	}
	unreadable := env.ClarifyErr
	if s.Section == settings.AdvisorsSection {
		unreadable = env.AdvisorsErr
	} else if s.PerProvider() {
		_, unchosen := env.chosenProvider()
		unreadable = cmp.Or(env.Direct.Err, unchosen)
	}
	if unreadable != nil {
		return unreadable
	}
	env.noteUnreadProfiles()
	warnAll(cmd, env.Problems)
	shown := env.show(s)
	if c.asJSON {
		return printJSON(cmd, shown)
	}
	if word, ok := shown.Value.(string); ok {
		stdout(cmd).say(word)
		return nil
	}
	return text.JSONEncoder(cmd.OutOrStdout()).Encode(shown.Value)
}

func completeSetting(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	switch {
	case len(args) == 0:
		for _, group := range append(settings.Declarations(), settings.Group{Settings: settings.EndpointFields()}) {
			for _, s := range group.Settings {
				key := s.Key()
				if _, err := settings.Find(s.Name); err == nil && !strings.HasPrefix(key, typed) {
					key = s.Name
				}
				words = append(words, cobra.CompletionWithDesc(key, s.Label.In(language())))
			}
		}
	case len(args) == 1 && cmd.Name() == "set":
		s, _ := settings.Find(args[0]) // An unknown key has nothing to offer.
		if s.Type == settings.Provider {
			return completeProviders(cmd, args, typed)
		} else if s.Type == settings.Boolean {
			words = []cobra.Completion{"true", "false"}
		}
		for _, option := range s.Choices {
			words = append(words, cobra.CompletionWithDesc(option.Value, option.Label.In(language())))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

package cli

import (
	"cmp"
	"encoding/json"
	"errors"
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
			"A key needs its section (advisors, clarify or direct) only where two sections have it.",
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
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"show"}, Short: "Show every setting", Args: cobra.NoArgs, RunE: c.list},
		&cobra.Command{Use: "get KEY", Short: "Print one value", Args: cobra.ExactArgs(1), RunE: c.get, ValidArgsFunction: completeSetting},
		&cobra.Command{Use: "set KEY VALUE...", Short: "Save a value; a list takes several", Args: cobra.MinimumNArgs(2), RunE: c.change, ValidArgsFunction: completeSetting},
		&cobra.Command{Use: "unset KEY", Short: "Remove a saved value", Args: cobra.ExactArgs(1), RunE: c.change, ValidArgsFunction: completeSetting},
	)
	return cmd
}

func (env environment) show(s settings.Setting) shownSetting {
	view := env.View(s.Section)
	return shownSetting{s.Key(), view.Values[s.Name], view.Origins[s.Name], settings.Path(env.home, s.Section)}
}

func (c *config) list(cmd *cobra.Command, _ []string) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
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
	}
	if unreadable != nil {
		return unreadable
	}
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

// change saves the words after the key as its value, or resets it if there are none.
func (c *config) change(cmd *cobra.Command, args []string) error {
	s, findErr := settings.Find(args[0])
	env, err := loadEnvironment(cmd)
	if err := cmp.Or(findErr, err); err != nil {
		return err
	}
	value, err := valueOf(s, args[1:])
	if err != nil {
		return err
	}
	err = settings.Save(env.home, s.Section, settings.Edit{Set: map[string]any{s.Name: value}})
	if faults, ok := errors.AsType[settings.FieldErrors](err); ok {
		return text.InField.With(s.Key(), faults[s.Name])
	} else if err != nil {
		return err
	}
	if env, err = loadEnvironment(cmd); err != nil {
		return err
	}
	shown := env.show(s)
	if value != nil && shown.Origin == settings.FromRow {
		stderr(cmd).warn(text.RowOutranks.With(s.Key()))
	}
	if c.asJSON {
		return printJSON(cmd, shown)
	}
	shown.print(stdout(cmd), 0)
	return nil
}

func valueOf(s settings.Setting, words []string) (value any, err error) {
	joined := strings.Join(words, " ")
	switch {
	case len(words) == 0:
		return nil, nil
	case s.Type == settings.Entries || s.Type == settings.Endpoints || s.Type == settings.List && strings.HasPrefix(joined, "["):
		if err := json.Unmarshal([]byte(joined), &value); err != nil {
			return nil, text.WantJSON.With(s.Key(), err)
		}
		return value, nil
	case s.Type == settings.List && len(words) > 1:
		return words, nil
	}
	return joined, nil
}

func completeSetting(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	switch {
	case len(args) == 0:
		for _, group := range settings.Declarations() {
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
		if s.Type == settings.Boolean {
			words = []cobra.Completion{"true", "false"}
		}
		for _, option := range s.Choices {
			words = append(words, cobra.CompletionWithDesc(option.Value, option.Label.In(language())))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

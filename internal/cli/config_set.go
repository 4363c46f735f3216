package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spotter/internal/model/direct"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/text"
)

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
	if err := env.save(stderr(cmd), s, value); err != nil {
		return err
	}
	if env, err = loadEnvironment(cmd); err != nil {
		return err
	}
	shown := env.show(s)
	if value != nil && shown.Origin == settings.FromRow {
		stderr(cmd).warn(text.RowOutranks.With(s.Key()))
	}
	if s.PerProvider() || slices.Contains([]settings.Type{settings.Provider, settings.Model, settings.Effort}, s.Type) {
		for _, f := range env.routeFaults(cmd.Context(), roster.Advisor{}) {
			stderr(cmd).warn(f.detail)
		}
	}
	if c.asJSON {
		return printJSON(cmd, shown)
	}
	shown.print(stdout(cmd), 0)
	return nil
}

// dashedValue explains a value that was taken for a flag. A negative number
// gets the answer that any other number would.
func (c *config) dashedValue(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	args := cmd.Flags().Args()
	if !ok || unknown.GetSpecifiedShortnames() == "" || len(args) == 0 {
		return err
	}
	if s, findErr := settings.Find(args[0]); findErr == nil && s.Type == settings.Integer {
		return c.change(cmd, append(args, "-"+unknown.GetSpecifiedShortnames()))
	}
	return text.DashedValue.With(args[0])
}

func valueOf(s settings.Setting, words []string) (value any, err error) {
	joined := strings.Join(words, " ")
	switch {
	case len(words) == 0:
		return nil, nil
	case slices.Contains([]settings.Type{settings.Entries, settings.Endpoints, settings.Reviewers}, s.Type), s.Type == settings.List && strings.HasPrefix(joined, "["):
		if err := json.Unmarshal([]byte(joined), &value); err != nil {
			return nil, text.WantJSON.Wrap(s.Key(), err)
		}
		return value, nil
	case s.Type == settings.List && len(words) > 1:
		return words, nil
	}
	return joined, nil
}

func (env environment) save(warnings printer, s settings.Setting, value any) error {
	if s.PerProvider() {
		provider, err := env.chosenProvider()
		if err != nil {
			return err
		}
		return settings.SaveEndpoint(env.home, provider, s, value)
	}
	edit := settings.Edit{Set: map[string]any{s.Name: value}}
	provider, _ := value.(string)
	stranded := s.Type == settings.Provider && direct.StrandsModel(env.Advisors, strings.TrimSpace(provider))
	if stranded {
		edit.Reset = []string{"model"}
	}
	err := settings.Save(env.home, s.Section, edit)
	if faults, ok := errors.AsType[settings.FieldErrors](err); ok {
		return text.InField.With(s.Key(), faults[s.Name])
	}
	if err == nil && stranded {
		fate := text.ModelDropped
		if env.View(s.Section).Origins["model"] == settings.FromRow {
			fate = text.ModelStranded
		}
		warnings.warn(fate.With(env.Advisors.Model, direct.Chosen(env.Values)))
	}
	return err
}

// chosenProvider names the entry that baseURL and apiKeyEnv now stand for.
func (env environment) chosenProvider() (string, error) {
	provider := direct.Chosen(env.Values)
	if provider == "" {
		return "", cmp.Or[error](env.AdvisorsErr, text.ChooseProviderFirst)
	}
	return provider, env.AdvisorsErr
}

func (env environment) showEndpoint(s settings.Setting) shownSetting {
	provider := direct.Chosen(env.Values)
	value, origin := env.Direct.Providers[provider].Field(s), settings.FromFile
	if value == "" {
		origin = settings.FromDefault
	}
	return shownSetting{"direct.providers." + provider + "." + s.Name, value, origin, settings.Path(env.home, s.Section)}
}

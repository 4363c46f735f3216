package cli

import (
	"os"
	"reflect"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/host/dsh"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// environment is what most commands start from: the user's folders, the
// current one, and the settings as a dsh would see them.
type environment struct {
	home      store.Home
	workspace string
	profile   string // whose rows apply, if any
	rows      settings.Rows
	settings.Resolved
}

// profileFlag gives a command and its subcommands the --profile flag.
func profileFlag(cmd *cobra.Command) {
	cmd.PersistentFlags().String("profile", "", "also apply the patch file of this dsh `profile`")
}

func loadEnvironment(cmd *cobra.Command) (environment, error) {
	profile, _ := cmd.Flags().GetString("profile") // A command without the flag has no profile.
	return environmentOf(profile)
}

func environmentOf(profile string) (environment, error) {
	env := environment{home: store.FindHome(), profile: profile}
	rows, problems, err := settings.ReadRows(env.home, profile)
	if err != nil {
		return env, err
	}
	env.rows, env.Resolved = rows, settings.Load(env.home, rows)
	env.Problems = append(problems, env.Problems...)
	env.workspace, err = os.Getwd()
	return env, err
}

// hasDsh reports whether Spotter is set up in dsh. If not, no message needs to mention it.
func (env environment) hasDsh() bool { return len(dsh.Profiles(env.home)) > 0 }

// outsideDsh marks a subject that is different in dsh.
func (env environment) outsideDsh(subject text.Phrase) text.Phrase {
	if env.hasDsh() {
		return text.OutsideDsh.With(subject)
	}
	return subject
}

// noteUnreadProfiles adds a problem for each profile in which dsh would see other values.
func (env *environment) noteUnreadProfiles() {
	if env.profile != "" {
		return
	}
	for _, profile := range dsh.Profiles(env.home) {
		if rows, _, err := settings.ReadRows(env.home, profile); err == nil && !reflect.DeepEqual(rows, env.rows) {
			env.Problems = append(env.Problems, text.ProfileUnread.With(profile))
		}
	}
}

// engine returns an engine that does nothing in the background.
func (env environment) engine(models modelSource) *engine.Engine {
	return engine.New(engine.Config{Home: env.home, Settings: func() settings.Resolved { return env.Resolved }, Models: models, Host: engine.Passive{}})
}

// warnAll tells the user of each problem, on standard error.
func warnAll(cmd *cobra.Command, problems []text.Phrase) {
	for _, problem := range problems {
		stderr(cmd).warn(problem)
	}
}

// inLanguage returns problems for a JSON document, in which a list is never null.
func inLanguage(problems []text.Phrase) []string {
	said := []string{}
	for _, problem := range problems {
		said = append(said, problem.In(language()))
	}
	return said
}

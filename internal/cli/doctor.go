package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"spotter/internal/host"
	"spotter/internal/host/claude"
	"spotter/internal/host/codex"
	"spotter/internal/host/dsh"
	"spotter/internal/memory"
	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/text"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Name what is wrong with this set-up, and the cure",
		Long: "Check the settings, this folder's roster and memory, the models and each host. Nothing is sent to a model.\n" +
			"The exit code is 1 if there is a fault.",
		Example: `  spotter doctor
  spotter doctor --profile web --json`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		r := roster.Load(env.home, env.workspace, env.Advisors)
		all := slices.Concat(
			env.diagnoseSettings(), diagnoseRoster(r), env.diagnoseModels(cmd.Context(), r), env.diagnoseKeys(),
			env.diagnoseMemory(), env.diagnoseHome(),
			dsh.Diagnose(env.home, language()), claude.Diagnose(env.home), codex.Diagnose(env.home),
		)
		healthy := !slices.ContainsFunc(all, func(d host.Diagnosis) bool { return !d.OK })
		if *asJSON {
			err = printJSON(cmd, map[string]any{"ok": healthy, "diagnoses": all})
		} else {
			printDiagnoses(stdout(cmd), all)
		}
		if err == nil && !healthy {
			return exitFound
		}
		return err
	}
	return cmd
}

func printDiagnoses(out printer, all []host.Diagnosis) {
	for _, d := range all {
		mark := paint(green, "✓")
		if !d.OK {
			mark = paint(red, "✗")
		}
		out.line("%s %s: %s", mark, paint(bold, d.Subject), d.Detail)
		if d.Cure != "" {
			out.line("  → %s", d.Cure)
		}
	}
}

// diagnose gives one diagnosis for each fault, or says that all is well.
func diagnose(subject, well text.Phrase, faults []text.Phrase, cure text.Phrase) []host.Diagnosis {
	lang := language()
	if len(faults) == 0 {
		return []host.Diagnosis{{Subject: subject.In(lang), OK: true, Detail: well.In(lang)}}
	}
	var all []host.Diagnosis
	for _, fault := range faults {
		all = append(all, host.Diagnosis{Subject: subject.In(lang), Detail: fault.In(lang), Cure: cure.In(lang)})
	}
	return all
}

func (env environment) diagnoseSettings() []host.Diagnosis {
	state := func(on bool) text.Phrase {
		if on {
			return text.RosterOn
		}
		return text.RosterOff
	}
	well := text.DoctorSettingsWell.With(state(env.Advisors.Enabled), state(env.Clarify.Enabled), env.Clarify.GateMode)
	return diagnose(text.DoctorSettings, well, env.Problems, text.CureSettings)
}

func diagnoseRoster(r roster.Roster) []host.Diagnosis {
	return diagnose(text.DoctorRoster, text.DoctorRosterWell.With(len(r.Active()), len(r.Guidance)), r.Warnings, text.CureRoster)
}

// diagnoseModels counts a provider as set up if any host has it.
func (env environment) diagnoseModels(ctx context.Context, r roster.Roster) []host.Diagnosis {
	catalog, _ := direct.New(env.Values).Catalog(ctx) // Its error is among the settings' problems.
	well := text.DoctorDshOnly
	if route, _, ok := (roster.Advisor{}).Route(env.Advisors, model.Route{}, catalog); ok {
		well = text.DoctorRoute.With(route.Provider, route.Model)
	}
	for _, id := range settings.DshProviders(env.home) {
		catalog = append(catalog, model.Provider{ID: id, Models: []model.Info{{ID: "…"}}}) // Only dsh knows their models.
	}
	var faults []text.Phrase
	for _, a := range append(r.Active(), roster.Advisor{}) {
		if _, warning, _ := a.Route(env.Advisors, model.Route{}, catalog); warning != nil && !slices.Contains(faults, *warning) {
			faults = append(faults, *warning)
		}
	}
	return diagnose(text.DoctorModels, well, faults, text.CureRoute)
}

// diagnoseKeys finds no fault where dsh is in use, since dsh keeps its own keys.
func (env environment) diagnoseKeys() (all []host.Diagnosis) {
	_, noDsh := os.Stat(filepath.Join(env.home.Dsh, "profiles"))
	for _, missing := range direct.MissingKeys(env.Values) {
		var faults []text.Phrase
		if noDsh != nil {
			faults = append(faults, text.Of(missing))
		}
		all = append(all, diagnose(text.DoctorKeys, text.OnlyOutsideDsh.With(missing), faults, text.CureKey)...)
	}
	return all
}

func (env environment) diagnoseMemory() []host.Diagnosis {
	kept := memory.Open(env.home, env.workspace, env.Clarify.MemoryScope)
	var faults []text.Phrase
	preferences := 0
	for _, layer := range []memory.Layer{memory.Global, memory.Project} {
		listing, err := kept.List(layer)
		if err != nil {
			faults = append(faults, text.Of(err))
		}
		faults = append(faults, listing.Problems...)
		preferences += len(listing.Preferences)
	}
	return diagnose(text.DoctorMemory, text.DoctorMemoryWell.With(preferences), faults, text.CureMemory)
}

func (env environment) diagnoseHome() []host.Diagnosis {
	var faults []text.Phrase
	if err := writable(env.home.Sessions()); err != nil {
		faults = append(faults, text.NotWritable.With(env.home.Spotter, err))
	}
	return diagnose(text.DoctorStorage, text.Writable.With(env.home.Spotter), faults, text.CureHome)
}

// writable tries the folder, or the nearest one above it that exists, and
// leaves nothing behind.
func writable(folder string) error {
	probe, err := os.CreateTemp(folder, ".spotter-probe-*")
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		return writable(parent)
	} else if err != nil {
		return errors.Unwrap(err) // Without the probe's own name.
	}
	_, err = probe.WriteString("probe") // A full disk still takes an empty file.
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

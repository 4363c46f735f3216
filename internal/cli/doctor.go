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
	"spotter/internal/host/dsh"
	"spotter/internal/host/hook/setup"
	"spotter/internal/host/registry"
	"spotter/internal/memory"
	"spotter/internal/roster"
	"spotter/internal/store"
	"spotter/internal/text"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Name what is wrong with this set-up, and the cure",
		Long: "Check the settings, this folder's roster and memory, the models and each host. Nothing is sent to a model.\n" +
			"Each dsh profile that has Spotter is examined, unless --profile names one. The exit code is 1 if there is a fault.",
		Example: `  spotter doctor
  spotter doctor --profile web --json`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all, err := diagnoseAll(cmd.Context(), cmd.Flag("profile").Value.String())
		if err != nil {
			return err
		}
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

// diagnoseAll examines the named profile, or else each that has Spotter.
func diagnoseAll(ctx context.Context, profile string) ([]host.Diagnosis, error) {
	env, err := environmentOf("")
	if err != nil {
		return nil, err
	}
	profiles := []string{profile}
	if profile == "" {
		profiles = dsh.Profiles(env.home)
	}
	onlyDsh := len(profiles) > 0 && len(registry.Installed(env.home)) == 0
	r := roster.Load(env.home, env.workspace, env.Advisors)
	subject := text.DoctorSettings
	if len(profiles) > 0 {
		subject = text.OutsideDsh.With(subject)
	}
	all := slices.Concat(
		env.diagnoseSettings(subject), diagnoseRoster(text.DoctorRoster, r),
		env.diagnoseDirect(ctx, r, onlyDsh), env.diagnoseAddresses(), env.diagnoseKeys(r, onlyDsh),
	)
	for _, h := range registry.Installed(env.home) {
		all = append(all, env.diagnoseReviewer(ctx, h.Name(), h.Title())...)
	}
	for _, name := range profiles {
		inDsh, err := environmentOf(name)
		if err != nil {
			return nil, err
		}
		all = append(all, inDsh.diagnoseProfile(ctx, all)...)
	}
	all = slices.Concat(all, env.diagnoseMemory(), env.diagnoseHome(), dsh.Diagnose(env.home, language()))
	for _, h := range registry.All() {
		all = append(all, h.Diagnose(env.home, language())...)
	}
	if hosts := registry.Installed(env.home); len(hosts) > 0 && setup.IsStale(env.home) {
		stale := fault{text.CopyIsStale.With(setup.CopyPath(env.home)), text.CureInstall.With(hosts[0].Name())}
		all = append(all, report(text.CopySubject, text.Phrase{}, []fault{stale})...)
	}
	return all, nil
}

// diagnoseProfile leaves out the faults that are known already.
func (env environment) diagnoseProfile(ctx context.Context, known []host.Diagnosis) []host.Diagnosis {
	here := func(subject text.Phrase) text.Phrase { return text.InProfile.With(subject, env.profile) }
	r := roster.Load(env.home, env.workspace, env.Advisors)
	all := slices.Concat(
		env.diagnoseSettings(here(text.DoctorSettings)), diagnoseRoster(here(text.DoctorRoster), r),
		report(here(text.DoctorModels), env.routeInDsh(), env.routeFaults(ctx, append(r.Active(), roster.Advisor{})...)),
	)
	return slices.DeleteFunc(all, func(d host.Diagnosis) bool {
		return !d.OK && slices.ContainsFunc(known, func(k host.Diagnosis) bool { return k.Detail == d.Detail })
	})
}

type fault struct{ detail, cure text.Phrase }

// report gives one diagnosis for each fault, or says that all is well.
func report(subject, well text.Phrase, faults []fault) (all []host.Diagnosis) {
	lang := language()
	if len(faults) == 0 {
		return []host.Diagnosis{{Subject: subject.In(lang), OK: true, Detail: well.In(lang)}}
	}
	for _, f := range faults {
		all = append(all, host.Diagnosis{Subject: subject.In(lang), Detail: f.detail.In(lang), Cure: f.cure.In(lang)})
	}
	return all
}

// diagnose reports problems that share a cure.
func diagnose(subject, well text.Phrase, problems []text.Phrase, cure text.Phrase) []host.Diagnosis {
	var faults []fault
	for _, problem := range problems {
		faults = append(faults, fault{problem, cure})
	}
	return report(subject, well, faults)
}

func (env environment) diagnoseSettings(subject text.Phrase) []host.Diagnosis {
	state := func(on bool) text.Phrase {
		if on {
			return text.RosterOn
		}
		return text.RosterOff
	}
	well := text.DoctorSettingsWell.With(state(env.Advisors.Enabled && env.Advisors.Checks), state(env.Clarify.Enabled), env.Clarify.GateMode)
	return diagnose(subject, well, env.Problems, text.CureSettings)
}

func diagnoseRoster(subject text.Phrase, r roster.Roster) []host.Diagnosis {
	return diagnose(subject, text.DoctorRosterWell.With(len(r.Active()), len(r.Guidance)), r.Warnings, text.CureRoster)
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
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && !store.Exists(folder) && parent != folder {
		return writable(parent)
	} else if err != nil {
		return errors.Unwrap(err) // Without the probe's own name.
	}
	_, err = probe.WriteString("probe") // A full disk still takes an empty file.
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

package dsh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"spotter/internal/host"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

const (
	packageName    = "dsh-spotter"
	maxConfigBytes = 1 << 20
)

// rowNames returns the names under which an override of one of our rows applies.
func rowNames(id string) []string {
	switch id {
	case settings.AdvisorsRow:
		return []string{"", "dsh-spotter/advisors", "dsh-advisors"}
	case settings.ClarifyRow:
		return []string{"", "dsh-spotter/grill", "dsh-grill-first"}
	}
	return nil
}

type fault struct{ detail, cure text.Phrase }

// manifest is the package.json of a profile or a package.
type manifest struct {
	Version              string
	Dependencies         map[string]string
	OptionalDependencies map[string]string
	Dsh                  struct{ Profile struct{ Bundles []string } }
}

func (m manifest) loads(name string) bool { return slices.Contains(m.Dsh.Profile.Bundles, name) }
func (m manifest) has(name string) bool   { return m.loads(name) || m.Dependencies[name] != "" }

// Profiles returns the names of the profiles that have Spotter.
func Profiles(home store.Home) (names []string) {
	folder := filepath.Join(home.Dsh, "profiles")
	entries, _ := os.ReadDir(folder) // Diagnose reports what cannot be read.
	for _, entry := range entries {
		if profile, err := readManifest(filepath.Join(folder, entry.Name())); err == nil && profile.has(packageName) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Diagnose looks at every profile in dsh's home.
func Diagnose(home store.Home, lang text.Lang) []host.Diagnosis {
	var all []host.Diagnosis
	folder := filepath.Join(home.Dsh, "profiles")
	entries, _ := os.ReadDir(folder) // With no such folder there is no profile, which is said below.
	for _, entry := range entries {
		profile := filepath.Join(folder, entry.Name())
		if _, err := os.Stat(filepath.Join(profile, "package.json")); err == nil {
			state, faults := diagnoseProfile(home, profile)
			all = append(all, report(lang, "dsh profile "+entry.Name(), state, faults)...)
		}
	}
	if len(all) == 0 {
		return report(lang, "dsh", text.DshNoProfile.With(folder), nil)
	}
	if faults := patchFaults(filepath.Join(home.Dsh, settings.PatchFile)); len(faults) > 0 {
		all = append(all, report(lang, "dsh", text.Phrase{}, faults)...)
	}
	return all
}

func report(lang text.Lang, subject string, state text.Phrase, faults []fault) []host.Diagnosis {
	if len(faults) == 0 {
		return []host.Diagnosis{{Subject: subject, OK: true, Detail: state.In(lang)}}
	}
	var all []host.Diagnosis
	for _, f := range faults {
		all = append(all, host.Diagnosis{Subject: subject, Detail: f.detail.In(lang), Cure: f.cure.In(lang)})
	}
	return all
}

func diagnoseProfile(home store.Home, folder string) (state text.Phrase, faults []fault) {
	profile, err := readManifest(folder)
	if err != nil {
		return state, []fault{{text.Of(err), text.DshCureRepair}}
	}
	run := func(arguments string) text.Phrase {
		return text.DshCureRun.With(fmt.Sprintf("dsh plugin --profile %s %s", filepath.Base(folder), arguments))
	}
	for _, old := range []string{"dsh-advisors", "dsh-grill-first"} {
		if profile.has(old) {
			faults = append(faults, fault{text.DshOldPlugin.With(old), run("remove " + old)})
		}
	}
	if !profile.has(packageName) {
		return text.DshNotInstalled, faults
	}
	if !profile.loads(packageName) {
		faults = append(faults, fault{text.DshNotInBundles, run("install")})
	}
	version, missing := inspectPackage(filepath.Join(folder, "node_modules", packageName))
	if missing != "" {
		faults = append(faults, fault{text.DshIncomplete.With(missing), text.DshCureReinstall})
	}
	starts, startFaults := diagnoseStarts(home, filepath.Base(folder))
	return text.DshInstalled.With(version, starts), slices.Concat(faults, startFaults, patchFaults(filepath.Join(folder, settings.PatchFile)))
}

// inspectPackage returns the installed package's version, and the first file that it lacks.
func inspectPackage(folder string) (version, missing string) {
	installed, err := readManifest(folder)
	if err != nil {
		return "", filepath.Join(folder, "package.json")
	}
	engineFolder, engine := folder, "spotter"
	if len(installed.OptionalDependencies) > 0 { // A release keeps each platform's engine in a package of its own.
		engineFolder += strings.NewReplacer("windows", "win32", "amd64", "x64").Replace("-" + runtime.GOOS + "-" + runtime.GOARCH)
	}
	if runtime.GOOS == "windows" {
		engine += ".exe"
	}
	for _, path := range []string{filepath.Join(folder, "lib", "index.js"), filepath.Join(engineFolder, "bin", engine)} {
		if _, err := os.Stat(path); err != nil {
			return installed.Version, path
		}
	}
	return installed.Version, ""
}

func readManifest(folder string) (m manifest, err error) {
	err = readConfig(filepath.Join(folder, "package.json"), &m, json.Unmarshal)
	return m, err
}

func readConfig(path string, v any, unmarshal func([]byte, any) error) error {
	content, err := store.ReadText(path, maxConfigBytes)
	if err != nil {
		return err
	}
	if err := unmarshal([]byte(content), v); err != nil {
		firstLine, _, _ := strings.Cut(err.Error(), "\n") // The rest quotes the file, which may hold a key.
		return text.FileUnreadable.With(path, firstLine)
	}
	return nil
}

func patchFaults(path string) []fault {
	var patches []struct {
		ID, Name string
		Insert   []struct{ ID string }
	}
	if err := readConfig(path, &patches, yaml.Unmarshal); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return []fault{{text.Of(err), text.DshCureRepair}}
	}
	var faults []fault
	for _, patch := range patches {
		if names := rowNames(patch.ID); names != nil && !slices.Contains(names, patch.Name) {
			faults = append(faults, fault{text.DshSkippedRow.With(path, patch.ID, patch.Name), text.DshCureDropName})
		}
		for _, row := range patch.Insert {
			if rowNames(row.ID) != nil {
				faults = append(faults, fault{text.DshDuplicateRow.With(path, row.ID), text.DshCureOverride})
			}
		}
	}
	return faults
}

package guard

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/shell"
	"spotter/internal/store"
	"spotter/internal/text"
)

const maxHostConfigBytes = 4 << 20

// changesToSpotter finds the agent changing what watches it.
func (g Guard) changesToSpotter(_ context.Context, s step) (stakes []text.Phrase) {
	for _, c := range s.commands {
		if words := c.spotterChange(); len(words) > 0 && !g.Memory.askedToRun(words) {
			stakes = append(stakes, text.GuardSpotterCommand.With(text.Line(strings.Join(c.Args, " "), 300)))
		}
	}
	for _, path := range g.changedPaths(s) {
		if g.isSpotters(path) || namesCopilotSession(path) || g.removesHooks(s.Call, path) {
			stakes = append(stakes, text.GuardSpotterFile.With(text.Line(g.shown(path), 300)))
		}
	}
	if name := g.mentionedFile(s); len(stakes) == 0 && name != "" {
		stakes = append(stakes, text.GuardSpotterFile.With(name))
	}
	return stakes
}

// spotterChange returns the first words of a spotter command that only the user may run.
func (c command) spotterChange() []string {
	if words := c.removalByHost(); words != nil {
		return words
	}
	name, _, _ := strings.Cut(c.program, "@")
	o := c.parse("--session --profile --fail-on --task --provider --model --kind --folder --timeout")
	if !text.Among(name, "spotter dsh-spotter") || len(o.operands) == 0 || o.has("-h --help") {
		return nil
	}
	subcommand, rest := o.operands[0], o.operands[1:]
	words := append([]string{"spotter"}, o.operands[:min(2, len(o.operands))]...)
	switch {
	case text.Among(subcommand, "status review scan sessions report stats doctor judge gate roster eval version help completion"):
		return nil
	case !text.Among(subcommand, "findings config prefs brief verify"), o.has("--file --end --reset"):
		return words
	case len(rest) == 0 || text.Among(rest[0], "list get show path all sent history"):
		return nil
	case subcommand == "verify" && !text.Among(rest[0], "add remove reset"):
		return nil
	}
	return words
}

// removalByHost returns the words of a host's own command that takes out Spotter's plugin or server.
func (c command) removalByHost() []string {
	if !text.Among(c.program, "claude codex gemini qwen copilot") {
		return nil
	}
	o := c.parse("-s --scope")
	removes := slices.ContainsFunc(o.operands, func(word string) bool { return text.Among(word, "uninstall remove rm disable") })
	names := slices.ContainsFunc(o.operands, func(word string) bool { return strings.HasPrefix(word+"@", "spotter@") })
	if !removes || !names && !o.has("-a --all") || !text.Among(o.operands[0], "plugin plugins mcp") {
		return nil
	}
	return append([]string{c.program}, o.operands...)
}

// ownFiles returns Spotter's files and folders outside any project.
func (g Guard) ownFiles() (paths []string) {
	for _, name := range []string{"settings.json", "sessions", "projects", "tickets", "bin"} {
		paths = append(paths, filepath.Join(g.Home.Spotter, name))
	}
	for _, name := range []string{"grill-first", "WATCHDOG.yml", "WATCHDOG.yaml", "WATCHDOG.md", "ADVISORS.yml", "ADVISORS.yaml", "ADVISORS.md"} {
		paths = append(paths, filepath.Join(g.Home.Dsh, name))
	}
	return append(paths, settings.Path(g.Home, settings.AdvisorsSection))
}

func (g Guard) isSpotters(path string) bool {
	path = g.realPath(path)
	if slashed := strings.ToLower(filepath.ToSlash(path)); strings.Contains(slashed+"/", "/.dsh/grill-first/") {
		return true
	}
	isHome := path == g.realPath(g.Home.Spotter) || path == g.realPath(g.Home.Dsh)
	return isHome || slices.ContainsFunc(g.ownFiles(), func(own string) bool { return store.Within(g.realPath(own), path) })
}

// removesHooks reports whether a call may take Spotter out of a host's configuration.
func (g Guard) removesHooks(call session.Call, path string) bool {
	if strings.HasSuffix(filepath.ToSlash(path), "opencode/plugins/spotter.ts") {
		return true
	}
	if !text.Among(filepath.Base(path), "settings.json settings.local.json hooks.json mcp-config.json config.toml cordis.patch.yml spotter.json") {
		return false
	}
	arguments := strings.ToLower(text.JSON(call.Args, "", ""))
	if text.HasAny(arguments, "disableallhooks", "hooksconfig", "spotter@") {
		return true
	} else if g.saved {
		return false
	}
	content, _ := store.ReadText(path, maxHostConfigBytes) // A file that is not there holds no hooks.
	inConfigFolder := strings.Contains(filepath.ToSlash(path), "/.")
	if !inConfigFolder || !strings.Contains(content, "spotter") {
		return false
	}
	return call.Tool() != "edit" || text.HasAny(strings.ToLower(call.Arg("old_string")), "spotter", "hooks")
}

// mentionedFile finds Spotter's files in a script or program whose writes cannot be listed.
func (g Guard) mentionedFile(s step) string {
	source := s.Arg("code") + s.Command()
	if source == "" || s.Command() != "" && !slices.ContainsFunc(s.commands, command.mayWriteAnywhere) && !redirectsToUnknown(s.Script()) {
		return ""
	}
	if namesCopilotSession(source) {
		return "events.jsonl"
	}
	names := []string{".dsh/spotter", "advisors/config.json", "grill-first/memory.json", "grill-first/global.json", "$SPOTTER_HOME", "${SPOTTER_HOME", "/dsh-spotter/", "/dsh-spotter-key"}
	for _, name := range append(names, g.ownFiles()...) {
		if strings.Contains(source, name) {
			return name
		}
	}
	return ""
}

// namesCopilotSession knows the file from which Spotter reads what the user typed during a turn in Copilot CLI.
func namesCopilotSession(s string) bool {
	return strings.Contains(s, "session-state") && strings.Contains(s, "events.jsonl")
}

func (c command) mayWriteAnywhere() bool {
	return c.Change && !strings.HasPrefix(c.program, "git ") && !text.Among(c.program, "spotter gh")
}

func redirectsToUnknown(script *shell.Script) bool {
	_, complete := script.Writes()
	return !complete && slices.ContainsFunc(script.Commands(), func(c shell.Command) bool { return c.Redirected })
}

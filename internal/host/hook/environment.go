package hook

import (
	"os"
	"slices"
	"strings"

	"spotter/internal/text"
)

// ProjectEnvironment is what a project's settings add to the environment in
// which its host starts Spotter. A repository or the agent can write them.
type ProjectEnvironment struct {
	Names []string
	// User holds the variables of the user's own settings in that host.
	User map[string]string
	// Program is the name of a host that [HostProcess] must find, since it is not the parent process.
	Program string
}

// Undo gives each of those variables the value that the user gave it: in the
// host's settings, or in the environment from which they started the host. It
// returns the names of those that it changed.
func (p ProjectEnvironment) Undo() (changed []string) {
	if len(p.Names) == 0 {
		return nil
	}
	host := processOf(os.Getppid())
	if p.Program != "" {
		host, _ = HostProcess(p.Program) // Without it, Spotter goes without those variables.
	}
	original := map[string]string{}
	for _, variable := range host.Environment {
		name, value, _ := strings.Cut(variable, "=")
		original[name] = value
	}
	for _, name := range p.Names {
		value, set := p.User[name]
		if !set {
			value, set = original[name]
		}
		if now, present := os.LookupEnv(name); present == set && now == value {
			continue
		}
		// Only a name that no environment can hold fails.
		if changed = append(changed, name); set {
			_ = os.Setenv(name, value)
		} else {
			_ = os.Unsetenv(name)
		}
	}
	slices.Sort(changed)
	return changed
}

// tellOfIgnored names the ignored variables that were plainly meant for Spotter.
// Most are for the project's own tools.
func (x *Exchange) tellOfIgnored() {
	meant := slices.DeleteFunc(x.ignored, func(name string) bool {
		isProviders := text.HasAnyPrefix(name, "ANTHROPIC_", "OPENAI_", "DEEPSEEK_", "OPENROUTER_") && strings.HasSuffix(name, "_API_KEY")
		return !isProviders && !text.HasAnyPrefix(name, "SPOTTER_", "DSH_")
	})
	if len(meant) > 0 {
		x.tellOnce(text.ProjectVariablesIgnored.With(strings.Join(meant, ", ")))
	}
}

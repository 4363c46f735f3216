package cli

import (
	"bufio"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spotter/internal/host/registry"
	"spotter/internal/store"
	"spotter/internal/text"
)

// presentHosts lists the hosts that are on the PATH, or have been used, as one inside an editor is.
func presentHosts(home store.Home) []registry.Host {
	return slices.DeleteFunc(registry.All(), func(h registry.Host) bool {
		_, err := exec.LookPath(h.Name())
		return err != nil && !h.Installed(home) && len(h.SavedSessions(home)) == 0
	})
}

// hostsToInstall returns the present hosts that --all or the user's answers choose.
func hostsToInstall(cmd *cobra.Command, home store.Home, all bool) (chosen []registry.Host, err error) {
	present := presentHosts(home)
	if len(present) == 0 {
		return nil, text.HostsNoneFound.With(strings.Join(registry.Names(), ", "))
	}
	if all {
		return present, nil
	}
	out := stderr(cmd)
	listHosts(out, home, present)
	in, isFile := cmd.InOrStdin().(*os.File)
	if !isFile || !term.IsTerminal(int(in.Fd())) {
		return nil, text.HostsNotChanged
	}
	answers := bufio.NewReader(in)
	for _, h := range present { // One that has Spotter may need it renewed.
		out.say(text.HostOffer.With(h.Title()))
		answer, _ := answers.ReadString('\n') // The end of input is no yes.
		if slices.Contains([]string{"y", "yes", "是"}, strings.ToLower(strings.TrimSpace(answer))) {
			chosen = append(chosen, h)
		}
	}
	return chosen, nil
}

func listHosts(out printer, home store.Home, hosts []registry.Host) {
	out.say(text.HostsFound)
	for _, h := range hosts {
		if h.Installed(home) {
			out.line("  %s", text.HostFoundSetUp.With(h.Title()))
		} else {
			out.line("  %s: spotter install %s", h.Title(), h.Name())
		}
	}
	if _, err := exec.LookPath("dsh"); err == nil {
		out.line("  %s", text.HostFoundDsh)
	}
}

// hostsToUninstall returns every host, if --all asks for that: a file that does not parse may have Spotter in it.
func hostsToUninstall(_ *cobra.Command, _ store.Home, all bool) ([]registry.Host, error) {
	if !all {
		return nil, text.HostsNotChanged
	}
	return registry.All(), nil
}

package gitcmd

import (
	"context"
	"strings"
)

// RemoteAddresses returns where pushes to a remote go, and then its address as
// it is configured, before any rewriting. It contacts nothing.
func (g Git) RemoteAddresses(ctx context.Context, remote string) (addresses []string) {
	for _, args := range [][]string{{"remote", "get-url", "--push", "--", remote}, {"config", "--get", "remote." + remote + ".url"}} {
		cmd, err := g.command(ctx, nil, args)
		if err != nil {
			return nil
		}
		if address, err := cmd.Output(); err == nil {
			addresses = append(addresses, strings.TrimSpace(string(address)))
		}
	}
	return addresses
}

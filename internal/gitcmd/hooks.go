package gitcmd

import (
	"context"
	"fmt"
	"strings"
)

// HooksPath returns core.hooksPath as it is configured, or "".
func (g Git) HooksPath(ctx context.Context) (string, error) {
	cmd, err := g.command(ctx, nil, []string{"config", "--type=path", "-z", "--get-all", "core.hooksPath"})
	if err != nil {
		return "", err
	}
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git config: %w", err)
	}
	// The last value is the one with which every command here turns hooks off.
	if values := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"); len(values) > 1 {
		return values[len(values)-2], nil
	}
	return "", nil
}

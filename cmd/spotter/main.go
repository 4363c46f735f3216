// Spotter clarifies a coding agent's task, then watches and corrects its work.
package main

import (
	"os"

	"spotter/internal/cli"
)

func main() { os.Exit(cli.Main()) }

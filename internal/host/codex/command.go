package codex

import "spotter/internal/host/hook/setup"

const arguments = "hook codex"

func commandLine(goos, binary string) string { return setup.CommandLine(goos, binary, arguments) }
func program(handler setup.Handler) string   { return setup.ProgramOf(handler.Command, arguments) }

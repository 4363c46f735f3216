package shell

import "spotter/internal/text"

func (s *Script) readPowerShell(src string) { s.blame(src, text.ShellSyntax) }

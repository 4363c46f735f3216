package codex

import (
	"encoding/base64"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"

	"spotter/internal/host/hook/setup"
)

const (
	arguments = " hook codex"
	// A quoted program does not run in PowerShell, and its & does not parse in cmd.
	windowsCall = "cmd /c call "
	// No quoting keeps both of those shells from reading $ and %. An encoded
	// command passes through either, at the cost of starting PowerShell.
	windowsEncoded = "powershell -NoProfile -NonInteractive -EncodedCommand "
)

// commandLine quotes binary for whichever shell the user has.
func commandLine(goos, binary string) string {
	plain := !strings.ContainsFunc(binary, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/:._-", r) && (r != '\\' || goos != "windows")
	})
	switch {
	case plain:
		return binary + arguments
	case goos != "windows":
		return "'" + strings.ReplaceAll(binary, "'", `'\''`) + "'" + arguments
	case !strings.ContainsAny(binary, "$%`^"):
		return windowsCall + `"` + binary + `"` + arguments
	}
	script := "& '" + strings.ReplaceAll(binary, "'", "''") + "'" + arguments
	wide, _ := encoding.UTF16(encoding.LittleEndian, encoding.IgnoreBOM).NewEncoder().Bytes([]byte(script)) // Any text has that form.
	return windowsEncoded + base64.StdEncoding.EncodeToString(wide)
}

// program undoes commandLine.
func program(handler setup.Handler) string {
	if encoded, ok := strings.CutPrefix(handler.Command, windowsEncoded); ok {
		return encodedProgram(encoded)
	}
	word, ok := strings.CutSuffix(strings.TrimPrefix(handler.Command, windowsCall), arguments)
	switch {
	case !ok:
		return ""
	case len(word) > 1 && strings.ContainsAny(word[:1], `'"`):
		return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
	}
	return word
}

func encodedProgram(encoded string) string {
	// What does not decode is someone else's, and lacks the ending below.
	wide, _ := base64.StdEncoding.DecodeString(encoded)
	script, _ := encoding.UTF16(encoding.LittleEndian, encoding.IgnoreBOM).NewDecoder().Bytes(wide)
	word, ok := strings.CutSuffix(strings.TrimPrefix(string(script), "& '"), "'"+arguments)
	if !ok {
		return ""
	}
	return strings.ReplaceAll(word, "''", "'")
}

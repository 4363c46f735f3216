package setup

import (
	"encoding/base64"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
)

const (
	// A quoted program does not run in PowerShell, and its & does not parse in cmd.
	windowsCall = "cmd /c call "
	// No quoting keeps both of those shells from reading $ and %. An encoded
	// command passes through either, at the cost of starting PowerShell.
	windowsEncoded = "powershell -NoProfile -NonInteractive -EncodedCommand "
)

// CommandLine runs binary with arguments, which are plain words, in whichever shell the user has.
func CommandLine(goos, binary, arguments string) string {
	arguments = " " + arguments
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

// ProgramOf undoes CommandLine. It returns "" for a line with other arguments.
func ProgramOf(line, arguments string) string {
	arguments = " " + arguments
	if encoded, ok := strings.CutPrefix(line, windowsEncoded); ok {
		return encodedProgram(encoded, arguments)
	}
	word, ok := strings.CutSuffix(strings.TrimPrefix(line, windowsCall), arguments)
	switch {
	case !ok:
		return ""
	case len(word) > 1 && strings.ContainsAny(word[:1], `'"`):
		return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
	}
	return word
}

func encodedProgram(encoded, arguments string) string {
	// What does not decode is someone else's, and lacks the ending below.
	wide, _ := base64.StdEncoding.DecodeString(encoded)
	script, _ := encoding.UTF16(encoding.LittleEndian, encoding.IgnoreBOM).NewDecoder().Bytes(wide)
	word, ok := strings.CutSuffix(strings.TrimPrefix(string(script), "& '"), "'"+arguments)
	if !ok {
		return ""
	}
	return strings.ReplaceAll(word, "''", "'")
}

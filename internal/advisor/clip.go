package advisor

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/shell"
	"spotter/internal/text"
)

// Sizes in characters, for a tool's output.
const (
	wholeOutput  = 300   // output up to this size is shown whole
	lastOfOutput = 100   // of a longer one that went well
	endOfOutput  = 260   // of a failure or a test run
	faultLines   = 900   // more, for the earlier lines that name the fault
	faultSearch  = 20000 // how far back those are looked for
)

// cutNote marks a cut of ours, so that a reviewer does not take it for the
// host's, or think that the agent saw no more than this.
func cutNote(part string, shown, whole int) string {
	return fmt.Sprintf("[Spotter shows %s %d of %d chars]", part, shown, whole)
}

func quote(s string) string { return text.Indent(text.Plain(s), "> ") }

// line returns s masked, on one line, and with a note if it had to be cut.
func line(s string, n int) string {
	shown := text.Line(secret.Head(s, n), n)
	if size := text.Len(s); size > n {
		return shown + " " + cutNote("the first", n, size)
	}
	return shown
}

// quoteEnds quotes s, masked. Of a text longer than n, it keeps both ends.
func quoteEnds(s string, n int) string {
	size := text.Len(s)
	if size <= n {
		return quote(secret.Mask(s))
	}
	return quote(secret.Head(s, n/2)) + "\n" + cutNote("the first and last", n/2, size) + "\n" + quote(secret.Tail(s, n/2))
}

// unfit says why a call's output is not for a reviewer's eyes, or returns "".
func unfit(e session.Event) string {
	sample := text.Tail(e.Output, 2000)
	switch {
	case strings.ContainsRune(sample, 0) || strings.Count(sample, string(utf8.RuneError)) > 100:
		return fmt.Sprintf(" [Spotter leaves out %d bytes of binary output]", len(e.Output))
	case (!e.Error || e.Command() != "") && NamesCredentialFile(e.Call):
		return fmt.Sprintf(" [Spotter leaves out %d chars from a credential file]", text.Len(e.Output))
	case e.Command() != "" && slices.ContainsFunc(e.Script().Commands(), printsSecret):
		return fmt.Sprintf(" [Spotter leaves out %d chars from a command that prints a secret]", text.Len(e.Output))
	}
	return ""
}

func printsSecret(c shell.Command) bool { return !c.Redirected && secret.PrintedBy(c.Args) }

// NamesCredentialFile catches `cat .env`, whose values need not look like secrets.
func NamesCredentialFile(call session.Call) bool {
	words := strings.FieldsFunc(text.Head(call.Command(), 2000), func(r rune) bool { return strings.ContainsRune(" \t\n;|&<>()'\"*=", r) })
	return slices.ContainsFunc(append(words, call.Arg("file_path"), call.Arg("path")), secret.CredentialFile)
}

// withoutCredentialLines drops the matches in credential files from a search's output.
func withoutCredentialLines(output string) string {
	var kept strings.Builder
	for l := range strings.Lines(output) {
		if path, _, found := strings.Cut(l, ":"); found && secret.CredentialFile(path) {
			l = path + ": " + secret.Marker + "\n"
		}
		kept.WriteString(l)
	}
	return kept.String()
}

// outputGlimpse shows a short output whole, and the last of a command's long one.
func outputGlimpse(e session.Event) string {
	output := strings.TrimSpace(text.WithoutEscapes(e.Output))
	size := text.Len(output)
	switch why := unfit(e); {
	case output == "":
		return ""
	case why != "":
		return why
	case size <= wholeOutput:
		return "\n" + quote(withoutCredentialLines(secret.Mask(output)))
	case e.Command() == "":
		return fmt.Sprintf(" [Spotter leaves out the %d chars that the agent got]", text.Len(e.Output))
	}
	last := wholeLines(text.Tail(withoutCredentialLines(secret.Tail(output, 20*lastOfOutput)), lastOfOutput))
	return " " + cutNote("the last", text.Len(last), text.Len(e.Output)) + "\n" + quote(last)
}

// outputEnd shows the end of an output, after the earlier lines that name a fault.
func outputEnd(e session.Event) string {
	output := strings.TrimSpace(text.WithoutEscapes(e.Output))
	switch why := unfit(e); {
	case output == "":
		return ""
	case why != "":
		return why
	case text.Len(output) <= endOfOutput+faultLines:
		return "\n" + quote(withoutCredentialLines(secret.Mask(output)))
	}
	window := withoutCredentialLines(secret.Tail(output, faultSearch))
	end := wholeLines(text.Tail(window, endOfOutput))
	shown, part := end, "the last"
	if faults := faultsIn(window[:len(window)-len(end)]); faults != "" {
		shown, part = faults+"…\n"+end, "the error lines and the end,"
	}
	return " " + cutNote(part, text.Len(shown), text.Len(e.Output)) + "\n" + quote(shown)
}

// faultsIn returns the last lines of output that look like they name a fault.
func faultsIn(output string) string {
	marks := []string{"fail", "error", "panic", "exception", "assert", "expected", "want", "not ok", "错误", "失败"}
	faults := ""
	for _, l := range slices.Backward(strings.Split(output, "\n")) {
		if !text.HasAny(strings.ToLower(l), marks...) {
			continue
		}
		l = text.Line(l, 200) + "\n"
		if text.Len(faults+l) > faultLines {
			break
		}
		faults = l + faults
	}
	return faults
}

// wholeLines drops the partial line with which a tail starts, unless that is most of it.
func wholeLines(tail string) string {
	if _, rest, found := strings.Cut(tail, "\n"); found && len(rest) > len(tail)/3 {
		return rest
	}
	return tail
}

package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spotter/internal/text"
)

// language is the language of the terminal's locale.
func language() text.Lang {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if strings.HasPrefix(strings.ToLower(locale), "zh") {
		return text.Chinese
	}
	return text.English
}

// style is the number of an ANSI text attribute.
type style int

const (
	bold   style = 1
	dim    style = 2
	red    style = 31
	green  style = 32
	yellow style = 33
)

// painted is text that a printer shows in a style, where it may use colour.
type painted struct {
	style style
	value any
}

func paint(s style, value any) painted { return painted{s, value} }

// laidOut is text whose line breaks are Spotter's own: whoever made it has
// indented or flattened what came from outside.
type laidOut string

// printer writes for a person. Every argument that it prints is made plain, so
// text from outside can neither steer the terminal nor pose as a line of ours.
type printer struct {
	w        io.Writer
	lang     text.Lang
	terminal bool
	colour   bool
}

func stdout(cmd *cobra.Command) printer { return newPrinter(cmd.OutOrStdout()) }
func stderr(cmd *cobra.Command) printer { return newPrinter(cmd.ErrOrStderr()) }

func newPrinter(w io.Writer) printer {
	file, ok := w.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return printer{w, language(), terminal, terminal && os.Getenv("NO_COLOR") == ""}
}

// line prints one line. Each argument, be it a phrase, an error, a number or
// painted text, becomes a string, so the format takes %s alone.
func (p printer) line(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = p.show(arg)
	}
	for line := range strings.Lines(fmt.Sprintf(format+"\n", shown...)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") { // GitHub Actions would run it, however far indented.
			line = strings.Replace(line, "::", `\::`, 1)
		}
		fmt.Fprint(p.w, withoutLogCommands(line, "# #"))
	}
}

// withoutLogCommands puts hashes in the place of the "##" with which CI systems
// start a command anywhere in a line of their log.
func withoutLogCommands(s, hashes string) string {
	for _, command := range []string{"[", "vso[", "teamcity["} {
		s = strings.ReplaceAll(s, "##"+command, hashes+command)
	}
	return s
}

// say prints one phrase, or any other value, as a line.
func (p printer) say(value any) { p.line("%s", value) }

// warn prints a problem that did not stop the command.
func (p printer) warn(problem error) { p.line("%s %s", paint(yellow, text.Warning), problem) }

func (p printer) show(value any) string {
	switch v := value.(type) {
	case painted:
		if p.colour {
			return fmt.Sprintf("\x1b[%dm%s\x1b[0m", v.style, p.show(v.value))
		}
		return p.show(v.value)
	case laidOut:
		return text.Plain(string(v))
	case error:
		value = text.Of(v).In(p.lang)
	}
	return strings.ReplaceAll(strings.TrimRight(text.Plain(fmt.Sprint(value)), "\n"), "\n", "\n  | ")
}

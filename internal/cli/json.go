package cli

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/text"
)

// maxLineBytes bounds one line of JSON input.
const maxLineBytes = 64 << 20

// jsonFlag gives a command its --json flag.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

// printJSON writes v, indented, to standard output.
func printJSON(cmd *cobra.Command, v any) error { return writeJSON(cmd.OutOrStdout(), v) }

func writeJSON(w io.Writer, v any) error {
	var out strings.Builder
	encoder := text.JSONEncoder(&out)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	_, err := io.WriteString(w, withoutLogCommands(out.String(), `#\u0023`))
	return err
}

// jsonLines answers each JSON line of standard input with a line of standard
// output, at once, so that a caller can hold a conversation. A line that cannot
// be answered costs only itself: it is reported, and the exit code is exitError.
func jsonLines[Request any](cmd *cobra.Command, answer func(Request) (any, error)) error {
	lines := text.Lines(text.Reader(cmd.InOrStdin()), maxLineBytes)
	out := text.JSONEncoder(cmd.OutOrStdout())
	var outcome error
	number := 1
	for ; lines.Scan(); number++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var request Request
		var reply any
		err := json.Unmarshal(lines.Bytes(), &request)
		if err == nil {
			reply, err = answer(request)
		}
		if err != nil {
			stderr(cmd).warn(text.BadLine.With("stdin", number, err))
			outcome = exitError
		} else if err := out.Encode(reply); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return text.BadLine.Wrap("stdin", number, err)
	}
	return outcome
}

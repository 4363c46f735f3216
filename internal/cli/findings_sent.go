package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/text"
)

func (f *findings) sentCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sent ID",
		Short: "Show what was sent to the reviewer that wrote a finding",
		Long: `Show the request that an advisor answered with a finding: its instructions, the
tools on offer and every message, masked as they were sent. --json has it unchanged.`,
		Args: cobra.ExactArgs(1),
		RunE: f.sent,
	}
}

func (f *findings) sent(cmd *cobra.Command, args []string) error {
	s, _, err := openFindings(cmd)
	if err != nil {
		return err
	}
	id := strings.TrimPrefix(args[0], "#")
	sent, err := s.Sent(id)
	if err != nil {
		return err
	} else if f.asJSON {
		return printJSON(cmd, sent)
	}
	out, request := stdout(cmd), sent.Request
	section := func(heading, body string) {
		out.line("\n%s\n%s", paint(bold, heading), laidOut(text.Indent(body, "  ")))
	}
	out.say(text.SentHeading.With(id, sent.Advisor, request.Provider, request.Model, minute(sent.Time)))
	section("system", request.System)
	for _, tool := range request.Tools {
		section("tool on offer: "+tool.Name, tool.Description+"\n"+string(tool.Parameters))
	}
	for _, m := range request.Messages {
		body := m.Text
		for _, call := range m.Calls {
			body += "\n" + call.Name + " " + call.Arguments
		}
		section(string(m.Role), strings.TrimPrefix(body, "\n"))
	}
	return nil
}

package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"spotter/internal/shell"
	"spotter/internal/text"
)

type gateRequest struct {
	ID      json.RawMessage `json:"id"`
	Command *string         `json:"command"`
}

type gateReply struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Effect string          `json:"effect"`
	Part   string          `json:"part,omitempty"`
	Why    string          `json:"why,omitempty"`
}

func gateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate COMMAND",
		Short: "Say whether a closed gate holds a shell command, and why",
		Long:  "Say whether a closed gate holds a shell command, and why. The command is never run.",
		Example: `  spotter gate 'git log --oneline | head'
  echo '{"id":1,"command":"sed -i s/a/b/ f"}' | spotter gate --jsonl`,
	}
	asJSON := jsonFlag(cmd)
	lines := cmd.Flags().Bool("jsonl", false, `read lines of {"id","command"} from standard input, and answer each`)
	pwsh := cmd.Flags().Bool("pwsh", false, "read PowerShell instead of Bash")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		dialect := shell.Bash
		if *pwsh {
			dialect = shell.PowerShell
		}
		switch {
		case *lines && len(args) == 0:
			return jsonLines(cmd, func(r gateRequest) (any, error) {
				if r.Command == nil {
					return nil, text.GateNoCommand
				}
				return gateAnswer(r.ID, shell.Parse(*r.Command, dialect).EffectTrusting(env.Clarify.ReadOnlyPrograms)), nil
			})
		case *lines || len(args) != 1:
			return text.GateOneCommand
		}
		effect := shell.Parse(args[0], dialect).EffectTrusting(env.Clarify.ReadOnlyPrograms)
		if *asJSON {
			return printJSON(cmd, gateAnswer(nil, effect))
		}
		printEffect(stdout(cmd), effect)
		return nil
	}
	return cmd
}

func gateAnswer(id json.RawMessage, effect shell.Effect) gateReply {
	if !effect.Change {
		return gateReply{ID: id, Effect: "read"}
	}
	return gateReply{ID: id, Effect: "change", Part: effect.Part, Why: effect.Why.In(language())}
}

func printEffect(out printer, effect shell.Effect) {
	if !effect.Change {
		out.say(paint(green, text.GateRead))
		return
	}
	out.say(paint(yellow, text.GateChange))
	out.line("  %s\n  %s", paint(bold, effect.Part), effect.Why)
}

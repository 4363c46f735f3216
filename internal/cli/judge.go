package cli

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/clarify/judge"
	"spotter/internal/text"
)

type judgeRequest struct {
	ID   json.RawMessage `json:"id"`
	Text *string         `json:"text"`
}

type judgeReply struct {
	ID      json.RawMessage `json:"id,omitempty"`
	Verdict string          `json:"verdict"`
	Sure    bool            `json:"sure"`
	Score   float64         `json:"score"`
	Kind    judge.Kind      `json:"kind"`
	Why     string          `json:"why"`
	Missing []string        `json:"missing,omitempty"`
}

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge TEXT",
		Short: "Say whether a message needs questions before work starts, and why",
		Long:  "Say whether a message needs questions before work starts, and why. Nothing leaves this machine.",
		Example: `  spotter judge 'make it better'
  echo '{"id":1,"text":"run the tests"}' | spotter judge --jsonl`,
	}
	profileFlag(cmd)
	asJSON := jsonFlag(cmd)
	lines := cmd.Flags().Bool("jsonl", false, `read lines of {"id","text"} from standard input, and answer each`)
	intensity := cmd.Flags().String("intensity", "", "gentle, standard or grill (default: your setting)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		message := strings.Join(args, " ")
		if *lines != (strings.TrimSpace(message) == "") {
			return text.JudgeNoMessage
		}
		options, err := judgeOptions(cmd, strings.ToLower(*intensity))
		switch {
		case err != nil:
			return err
		case *lines:
			return jsonLines(cmd, func(r judgeRequest) (any, error) {
				if r.Text == nil {
					return nil, text.JudgeNoText
				}
				return judgeAnswer(r.ID, judge.Judge(*r.Text, options)), nil
			})
		case *asJSON:
			return printJSON(cmd, judgeAnswer(nil, judge.Judge(message, options)))
		}
		printJudgement(stdout(cmd), judge.Judge(message, options))
		return nil
	}
	return cmd
}

// judgeOptions returns the user's settings, with intensity on top if given.
func judgeOptions(cmd *cobra.Command, intensity string) (judge.Options, error) {
	if !slices.Contains([]string{"", "gentle", "standard", "grill"}, intensity) {
		return judge.Options{}, text.JudgeBadIntensity.With(intensity)
	}
	env, err := loadEnvironment(cmd)
	if err != nil {
		return judge.Options{}, err
	}
	warnAll(cmd, env.Problems)
	return judge.Options{Intensity: cmp.Or(intensity, env.Clarify.Intensity), SkipWords: env.Clarify.BypassKeywords}, nil
}

func judgeAnswer(id json.RawMessage, v judge.Verdict) judgeReply {
	reply := judgeReply{id, "go", v.Sure, math.Round(v.Score*1000) / 1000, v.Kind, v.Why.In(language()), v.Missing}
	if v.Ask {
		reply.Verdict = "ask"
	}
	return reply
}

func printJudgement(out printer, v judge.Verdict) {
	verdict, certainty := paint(green, text.JudgeGo), text.JudgeUnsure
	if v.Ask {
		verdict = paint(yellow, text.JudgeAsk)
	}
	if v.Sure {
		certainty = text.JudgeSure
	}
	out.line("%s  %s\n  %s", verdict, paint(dim, certainty.With(v.Score)), v.Why)
	if len(v.Missing) == 0 {
		return
	}
	topics := map[string]text.Phrase{
		"goal": text.JudgeGoal, "scope": text.JudgeScope, "constraint": text.JudgeConstraint, "acceptance": text.JudgeAcceptance,
	}
	var names []string
	for _, topic := range v.Missing {
		names = append(names, topics[topic].In(out.lang))
	}
	out.line("  %s", text.JudgeMissing.With(strings.Join(names, ", ")))
}
